"""Making an opening book, and checking one."""

from __future__ import annotations

import random
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from fourply.engine.batch import solve_in_order
from fourply.engine.book import Book
from fourply.engine.book_arrays import scores_of
from fourply.engine.book_file import book_bytes, parse_book
from fourply.engine.book_journal import UNSOLVED, Journal
from fourply.engine.book_tables import Scores, slots_of, table_of
from fourply.engine.errors import BookError, TimeLimitError
from fourply.engine.masks import Words
from fourply.engine.openings import Layer, backed_up, layers, move_orders
from fourply.engine.scorer import Question
from fourply.engine.scores import BEYOND_ANY_SCORE, require_solvable
from fourply.engine.solver import Solver
from fourply.engine.watch import Watch
from fourply.game.geometry import Geometry
from fourply.support.errors import whole_number
from fourply.support.executor import Advance, Executor, LocalExecutor
from fourply.support.files import write_file

_TRIALS = 8  # even among openings that are out of reach, some are quick wins
_FEWEST_FOR_BATCHES = 1000  # fewer positions do not repay compiling the batch kernel
# A stop loses the batch in hand, and threads idle at the end of each. This keeps both small.
_BATCH_SECONDS, _LONGEST_BATCH = 10, 1 << 16

Rows = NDArray[np.intp]


class BookBuild:
    """Solves the last ply, and backs the rest up from it.

    The scores go into a journal beside the book as they are found, so a build that is killed picks
    up where it stopped.
    """

    def __init__(self, geometry: Geometry, plies: int, path: Path) -> None:
        self.geometry, self.path = require_solvable(geometry), path
        plies = whole_number(plies, "The plies", 0, geometry.size - 1)
        self._layers = list(layers(geometry, plies))
        self._last = last = self._layers[-1]
        self._slots = slots_of(geometry, plies, last.mover, last.filled)
        self.journal = Journal(path.with_name(f"{path.name}.partial"), geometry, plies)
        self._scores = self.journal.read()[self._slots]
        self.total, self.resumed = len(self._scores), int((self._scores != UNSOLVED).sum())

    def require_in_reach(self, solver: Solver, seconds: float) -> None:
        """Raise `TimeLimitError` unless each of a few random positions is solved in this time."""
        todo = np.flatnonzero(self._scores == UNSOLVED)
        chosen = random.Random(0).sample(range(len(todo)), min(_TRIALS, len(todo)))
        try:
            for question in _questions(self.geometry, self._last, todo[chosen]):
                watch = solver.scorer.watch(seconds)
                solver.scorer.answer(question, -BEYOND_ANY_SCORE, BEYOND_ANY_SCORE, watch)
        except TimeLimitError:
            raise TimeLimitError(
                f"This book ({self.geometry}) is out of reach: one position of ply "
                f"{self._last.ply} was not solved in {seconds:g} s, and it needs {len(todo):,}. "
                "Choose a smaller board, or allow longer with --seconds."
            ) from None

    def run(self, solver: Solver, executor: Executor, advance: Advance) -> Book:
        todo, done = np.flatnonzero(self._scores == UNSOLVED), 0
        is_batched = isinstance(executor, LocalExecutor) and len(todo) >= _FEWEST_FOR_BATCHES
        solve = self._in_batches if is_batched else self._one_by_one
        with closing(solve(solver, executor, todo)) as batches:
            for scores in batches:
                rows, done = todo[done : done + len(scores)], done + len(scores)
                self.journal.add(self._slots[rows].tolist(), scores)
                self._scores[rows] = scores
                advance(len(scores))
        data = book_from(self.geometry, self._layers, self._scores)
        write_file(self.path, data, overwrite=True)
        self.journal.path.unlink(missing_ok=True)
        return Book(parse_book(data, f"The book {self.path}"))

    def _one_by_one(self, solver: Solver, executor: Executor, todo: Rows) -> Generator[list[int]]:
        questions = _questions(self.geometry, self._last, todo)
        with closing(solve_in_order(solver, questions, executor)) as scores:
            yield from ([score] for score in scores)

    def _in_batches(self, solver: Solver, executor: Executor, todo: Rows) -> Generator[list[int]]:
        table = solver.scorer.table_for(self.geometry)  # says so if Numba is missing
        from fourply.engine.batch_search import BatchSearch

        search, length = BatchSearch(table, Watch(executor.workers)), executor.workers
        while len(todo):
            rows, todo, started = todo[:length], todo[length:], perf_counter()
            yield search.scores(self._last.mover[rows], self._last.filled[rows]).tolist()
            length = 2 * length if perf_counter() - started < _BATCH_SECONDS else length // 2
            length = max(executor.workers, min(length, _LONGEST_BATCH))


def book_from(geometry: Geometry, every: list[Layer], last_scores: Scores) -> bytes:
    """The file of the book whose last layer has these scores."""
    tables: list[Scores] = []

    def later_scores(ply: int, movers: Words, filled: Words) -> Scores:
        return tables[0][slots_of(geometry, ply + 1, movers, filled)]

    for layer in reversed(every):
        later = partial(later_scores, layer.ply)
        scores = backed_up(geometry, layer, later) if tables else last_scores
        tables.insert(0, table_of(geometry, *layer, scores))
    return book_bytes(geometry, _positions(every), (table.tobytes() for table in tables))


def first_plies(book: Book, plies: int) -> bytes:
    """The file of a smaller book, cut from this one."""
    every = list(layers(book.geometry, plies))
    return book_from(book.geometry, every, scores_of(book, every[-1].mover, every[-1].filled))


def verify_book(
    book: Book, solver: Solver, executor: Executor, sample: int, seed: int | None, advance: Advance
) -> int:
    """Raise `BookError` unless the book is complete and consistent, and a sample solves alike.

    Returns the size of the sample, which is drawn from the last ply: all else follows from that.
    """
    geometry, look_up = require_solvable(book.geometry), partial(scores_of, book)
    *earlier, last = every = list(layers(geometry, book.plies))
    if book.positions != _positions(every):
        raise BookError(f"{book.name} does not hold exactly the positions up to ply {book.plies}.")
    for layer in earlier:
        if (look_up(layer.mover, layer.filled) != backed_up(geometry, layer, look_up)).any():
            raise BookError(f"{book.name} has a score that does not follow from the next ply's.")
    count = len(last.mover)
    rows = np.array(sorted(random.Random(seed).sample(range(count), min(sample, count))), np.intp)
    with closing(solve_in_order(solver, _questions(geometry, last, rows), executor)) as scores:
        for row, score in zip(rows, scores, strict=True):
            stones = int(last.mover[row]), int(last.filled[row])
            if score != book.score(*stones):
                moves = list(next(move_orders(geometry, *stones)))
                raise BookError(
                    f"{book.name} gives {book.score(*stones)} after the moves {moves}, and the "
                    f"solver finds {score}."
                )
            advance(1)
    return len(rows)


def _questions(geometry: Geometry, layer: Layer, rows: Rows) -> Iterator[Question]:
    return ((geometry, int(layer.mover[row]), int(layer.filled[row])) for row in rows)


def _positions(every: list[Layer]) -> int:
    return sum(len(layer.mover) for layer in every)
