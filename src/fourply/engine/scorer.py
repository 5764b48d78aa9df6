"""What a `Solver` wraps: exact scores, from the book or else by search. It is not public."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from fourply.engine.backends import is_compiled, kernels_available
from fourply.engine.errors import NumbaMissingError, TimeLimitError
from fourply.engine.scores import BEYOND_ANY_SCORE, final_score, require_solvable
from fourply.engine.watch import Progress, Watch
from fourply.game.board import Board, require_board
from fourply.game.geometry import STANDARD, Geometry
from fourply.kernels.variants import variant_for
from fourply.search.limits import checked_seconds

if TYPE_CHECKING:  # a command that solves nothing does not load these
    from fourply.engine.book import Book
    from fourply.engine.solver_table import SolverTable

Unfinished = tuple[Geometry, int, int]  # with the mover's stones, and all the stones
Question = Unfinished | int  # or a finished game's score

_TURN_SECONDS = (0.05, 0.5)


def question_of(board: Board) -> Question:
    geometry = require_solvable(require_board(board).geometry)
    return final_score(board) if board.is_over else (geometry, board.mover_stones, board.filled)


def load_solver(geometry: Geometry = STANDARD) -> None:
    """Compile or load a board's search now, if there is one, so that no later call waits for it."""
    if is_compiled(geometry):
        from fourply.engine.solver_table import solver_kernels

        solver_kernels(variant_for(geometry))


class Scorer:
    """Calls that are given the same `Watch` share its time limit."""

    def __init__(self, threads: int, book: Book | None, table_mb: int) -> None:
        self.threads, self.book, self.table_mb = threads, book, table_mb
        self.table: SolverTable | None = None  # until the first search
        self._table_lock = threading.Lock()
        self._unwatched = Watch(threads)

    def watch(self, seconds: float | None = None, progress: Progress | None = None) -> Watch:
        if seconds is None and progress is None:
            return self._unwatched
        limit = inf if seconds is None else checked_seconds(seconds)
        return Watch(self.threads, perf_counter(), limit, progress)

    def score(self, board: Board, watch: Watch, limit: int = BEYOND_ANY_SCORE) -> int:
        """The score, clamped to `limit` either side of 0."""
        return self.answer(question_of(board), -limit, limit, watch)

    def column_scores(self, board: Board, watch: Watch) -> dict[int, int]:
        if self.book is not None and self.book.covers(require_board(board).geometry, board.ply + 1):
            return self.book.column_scores(board)
        question_of(board)  # checks the board, even if it has no moves
        return {column: -self.score(board.play(column), watch) for column in board.legal_moves}

    def columns_as_solved(
        self, board: Board, watch: Watch, limit: int = BEYOND_ANY_SCORE
    ) -> Iterator[tuple[int, int]]:
        """Each column with its score. Short turns come first, so no hard one holds up the easy.

        The table keeps most of the work of a turn that runs out.
        """
        waiting = [column for column in board.geometry.centre_first if column in board.legal_moves]
        for seconds in _TURN_SECONDS:
            for column in tuple(waiting):
                try:
                    score = -self.score(board.play(column), self._turn(watch, seconds), limit)
                except TimeLimitError:
                    continue
                waiting.remove(column)
                yield column, score
        for column in waiting:
            yield column, -self.score(board.play(column), watch, limit)

    def _turn(self, watch: Watch, seconds: float) -> Watch:
        now = perf_counter()
        left = self.table.deadline(watch) - now if self.table else watch.seconds
        return watch._replace(started=now, seconds=min(seconds, left))

    def first_best(self, board: Board, columns: Iterable[int], watch: Watch | None = None) -> int:
        """The first of the columns that is a best move. They must include every legal one."""
        watch = watch or self._unwatched
        score = self.score(board, watch)
        *others, last = (column for column in columns if column in board.legal_moves)
        for column in others:
            if self.answer(question_of(board.play(column)), -score, 1 - score, watch) == -score:
                return column
        return last

    def line(self, board: Board, watch: Watch) -> tuple[int, ...]:
        question_of(board)  # checks the board, even if it has no moves
        end = board
        while not end.is_over:
            end = end.play(self.first_best(end, end.geometry.centre_first, watch))
        return end.moves[board.ply :]

    def needs_search(self, question: Unfinished) -> bool:
        geometry, _, filled = question
        return self.book is None or not self.book.covers(geometry, filled.bit_count())

    def answer(self, question: Question, least: int, most: int, watch: Watch) -> int:
        """The score, clamped between `least` and `most`."""
        if isinstance(question, int):
            return min(max(question, least), most)
        geometry, mover, filled = question
        book, table = self.book, self.table
        if book is not None and book.covers(geometry, filled.bit_count()):
            return min(max(book.score(mover, filled), least), most)
        if table is None or table.geometry is not geometry:
            table = self.table_for(geometry)
        return table.score(mover, filled, least, most, watch)

    def table_for(self, geometry: Geometry) -> SolverTable:
        """Keys mean nothing on another size. A search still running keeps the table that it has."""
        if not kernels_available():
            raise NumbaMissingError(
                "Beyond its opening book the solver needs Numba, which cannot be imported here. "
                "Install it with `python -m pip install --upgrade numba`."
            )
        from fourply.engine.solver_table import SolverTable

        with self._table_lock:
            if self.table is None or self.table.geometry is not geometry:
                self.table = SolverTable(geometry, self.table_mb)
            return self.table
