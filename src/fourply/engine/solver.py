"""Perfect play."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any

from fourply.engine.batch import Question, question_of, solve_in_order
from fourply.engine.scores import BEYOND_ANY_SCORE
from fourply.engine.watch import Progress, Watch
from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import STANDARD, Geometry
from fourply.search.limits import checked_seconds
from fourply.support.classroom import refuse_in_class
from fourply.support.errors import InputError, whole_number
from fourply.support.executor import LocalExecutor, core_count
from fourply.support.files import PathLike

if TYPE_CHECKING:
    from fourply.engine.book import Book
    from fourply.engine.solver_table import SolverTable

DEFAULT_TABLE_MB = 64
MAX_TABLE_MB = 65_535  # the table's buckets are numbered in 32 bits
MAX_THREADS = 1024


class Solver:
    """Exact scores, on any board with four in a line and width × (height + 1) ≤ 63.

    >>> Solver().solve(Board("4455"))
    18

    `book` is True for the shipped opening book, False for none, or the path of one. Threads may
    share a solver, and call it at the same time.

    Every method that searches takes `seconds`, after which it raises `TimeLimitError`, and
    `progress`, which a long search calls with `nodes` some 20 times a second. If `progress` raises,
    the search stops. However a search ends, the solver stays correct.
    """

    def __init__(
        self,
        threads: int | None = None,
        book: bool | PathLike = True,
        table_mb: int = DEFAULT_TABLE_MB,
    ) -> None:
        refuse_in_class("Solver")
        self._threads = core_count() if threads is None else checked_threads(threads)
        self._table_mb = _checked_table_size(table_mb)
        self._book_source = book or False
        self._book = _open_book(book)
        self._unwatched = Watch(self._threads)
        self._table_lock = threading.Lock()
        self._table = self._new_table(STANDARD)

    @property
    def nodes(self) -> int:
        """How many positions it has searched since `reset`, or since the board size changed."""
        return self._table.nodes

    def reset(self) -> None:
        """Forget what earlier searches found."""
        self._table.clear()

    def solve(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> int:
        """The score for the side to move: 0 is a draw, and a quicker win is a larger number."""
        watch = self._watch(seconds, progress)
        return self._answer(question_of(board), -BEYOND_ANY_SCORE, BEYOND_ANY_SCORE, watch)

    def outcome(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> int:
        """1, 0 or -1 as the side to move wins, draws or loses. It is quicker than `solve`."""
        return self._score(board, self._watch(seconds, progress), limit=1)

    def analyse(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> dict[int, int]:
        """The mover's score after each legal move."""
        question_of(board)  # checks the board, even if it has no moves
        watch = self._watch(seconds, progress)
        return {column: -self._score(board.play(column), watch) for column in board.legal_moves}

    def best_move(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> int:
        """The fastest win or the slowest loss. Among equals, the most central, then the left."""
        watch = self._watch(seconds, progress)
        return self._first_best(require_unfinished(board), board.geometry.centre_first, watch)

    def principal_line(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> tuple[int, ...]:
        """Both sides' best moves, to the end of the game."""
        return self._line(board, self._watch(seconds, progress))

    def solve_many(self, boards: Iterable[Board], *, seconds: float | None = None) -> list[int]:
        """Each board's score, in order. Each thread takes boards of its own."""
        executor, watch = LocalExecutor(self._threads), self._watch(seconds, None)
        return list(solve_in_order(self, map(question_of, boards), executor, watch=watch))

    def __reduce__(self) -> tuple[Any, ...]:
        # Tasks sent to another process then share one table there.
        return shared_solver, (self._threads, self._book_source, self._table_mb)

    def _watch(self, seconds: float | None, progress: Progress | None) -> Watch:
        if seconds is None and progress is None:
            return self._unwatched
        deadline = inf if seconds is None else perf_counter() + checked_seconds(seconds)
        return Watch(self._threads, deadline, progress)

    def _score(self, board: Board, watch: Watch, limit: int = BEYOND_ANY_SCORE) -> int:
        return self._answer(question_of(board), -limit, limit, watch)

    def _first_best(self, board: Board, columns: Iterable[int], watch: Watch | None = None) -> int:
        """The first of the columns that is a best move. They must include every legal one."""
        watch = watch or self._unwatched
        score = self._score(board, watch)
        *others, last = (column for column in columns if column in board.legal_moves)
        for column in others:
            if self._answer(question_of(board.play(column)), -score, 1 - score, watch) == -score:
                return column
        return last

    def _line(self, board: Board, watch: Watch) -> tuple[int, ...]:
        question_of(board)  # checks the board, even if it has no moves
        end = board
        while not end.is_over:
            end = end.play(self._first_best(end, end.geometry.centre_first, watch))
        return end.moves[board.ply :]

    def _answer(self, question: Question, least: int, most: int, watch: Watch) -> int:
        """The score, clamped between `least` and `most`."""
        if isinstance(question, int):
            return min(max(question, least), most)
        geometry, mover, filled = question
        book, table = self._book, self._table
        if book is not None and book.geometry is geometry and filled.bit_count() <= book.plies:
            return min(max(book.score(mover, filled), least), most)
        if table.geometry is not geometry:
            table = self._table_for(geometry)
        return table.score(mover, filled, least, most, watch)

    def _table_for(self, geometry: Geometry) -> SolverTable:
        """Keys mean nothing on another size. A search still running keeps the table that it has."""
        with self._table_lock:
            if self._table.geometry is not geometry:
                self._table = self._new_table(geometry)
            return self._table

    def _new_table(self, geometry: Geometry) -> SolverTable:
        from fourply.engine.solver_table import SolverTable  # loads Numba

        return SolverTable(geometry, self._table_mb)


_shared_lock = threading.Lock()
_one_solver = lru_cache(maxsize=2)(Solver)


def shared_solver(
    threads: int | None = None, book: bool | PathLike = True, table_mb: int = DEFAULT_TABLE_MB
) -> Solver:
    """This process's one solver with these settings."""
    with _shared_lock:
        return _one_solver(threads, book if isinstance(book, bool) else str(book), table_mb)


def checked_threads(threads: object) -> int:
    return whole_number(threads, "The number of threads", 1, MAX_THREADS)


def _checked_table_size(table_mb: object) -> int:
    from fourply.support.memory import available_megabytes

    megabytes, available = (
        whole_number(table_mb, "The table's size in MB", 1),
        available_megabytes(),
    )
    if megabytes > min(available, MAX_TABLE_MB):
        raise InputError(
            f"A table of {megabytes:,} MB is too large: {available:,} MB of memory is available. "
            f"Choose at most {min(available, MAX_TABLE_MB):,}."
        )
    return megabytes


def _open_book(source: bool | PathLike | None) -> Book | None:
    from fourply.engine.book import load_book, shipped_book  # loads NumPy

    if source is True:
        return shipped_book()
    return None if source is False or source is None else load_book(source)
