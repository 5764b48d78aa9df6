"""Making an opening book, and checking one."""

from __future__ import annotations

import random
import struct
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from fourply.engine.batch import solve_in_order
from fourply.engine.book import Book, Words
from fourply.engine.errors import BookError
from fourply.engine.openings import Layer, backed_up, layers
from fourply.engine.scorer import Question
from fourply.engine.scores import require_solvable
from fourply.engine.solver import Solver
from fourply.game.geometry import Geometry
from fourply.support.errors import FourplyError, whole_number
from fourply.support.executor import Advance, Executor
from fourply.support.files import read_bytes, write_file

_JOURNAL_VERSION = 1
_RECORD = struct.Struct("<BBBqb")  # version, width, height, key, score; a CRC-32 follows each
_CRC = struct.Struct("<I")


class BookBuild:
    """Solves the last ply, and backs the rest up from it.

    Each score goes into a journal beside the book as it is found, so a build that is killed picks
    up where it stopped.
    """

    def __init__(self, geometry: Geometry, plies: int, path: Path) -> None:
        self.geometry, self.path = require_solvable(geometry), path
        self.journal = path.with_name(f"{path.name}.partial")
        self._layers = list(
            layers(geometry, whole_number(plies, "The plies", 0, geometry.size - 1))
        )
        self._known = dict(self._read_journal())
        self.total = len(self._layers[-1].keys)
        self.resumed = sum(key in self._known for key in self._layers[-1].keys.tolist())

    def run(self, solver: Solver, executor: Executor, advance: Advance) -> Book:
        last = self._layers[-1]
        todo = [index for index, key in enumerate(last.keys.tolist()) if key not in self._known]
        scores = solve_in_order(solver, _questions(self.geometry, last, todo), executor)
        try:
            with closing(scores), self.journal.open("ab", buffering=0) as journal:
                journal.write(bytes(-journal.tell() % (_RECORD.size + _CRC.size)))  # a cut record
                for index, score in zip(todo, scores, strict=True):
                    key = int(last.keys[index])
                    record = _RECORD.pack(*self._record_start(), key, score)
                    journal.write(record + _CRC.pack(zlib.crc32(record)))
                    self._known[key] = score
                    advance(1)
        except OSError as error:
            raise FourplyError(f"Cannot write {self.journal}: {error.strerror}.") from None
        last_scores = np.array([self._known[key] for key in last.keys.tolist()], np.int64)
        book = _book_from(self.geometry, self._layers, last_scores)
        write_file(self.path, book.to_bytes(), overwrite=True)
        self.journal.unlink(missing_ok=True)
        return book

    def _record_start(self) -> tuple[int, int, int]:
        return _JOURNAL_VERSION, self.geometry.width, self.geometry.height

    def _read_journal(self) -> Iterator[tuple[int, int]]:
        """The whole records for this board size. A damaged one is just solved again."""
        data = read_bytes(self.journal) if self.journal.is_file() else b""
        size = _RECORD.size + _CRC.size
        for start in range(0, len(data) - size + 1, size):
            record = data[start : start + _RECORD.size]
            *owner, key, score = _RECORD.unpack(record)
            whole = _CRC.unpack_from(data, start + _RECORD.size) == (zlib.crc32(record),)
            if whole and tuple(owner) == self._record_start():
                yield key, score


def verify_book(
    book: Book, solver: Solver, executor: Executor, sample: int, seed: int | None, advance: Advance
) -> int:
    """Raise `BookError` unless the book is complete and consistent, and a sample solves alike.

    Returns the size of the sample, which is drawn from the last ply: all else follows from that.
    """
    every = list(layers(require_solvable(book.geometry), book.plies))
    last = every[-1]
    if not np.array_equal(book.keys, np.sort(np.concatenate([layer.keys for layer in every]))):
        raise BookError(f"{book.name} does not hold exactly the positions up to ply {book.plies}.")
    last_scores = book.scores[book.keys.searchsorted(last.keys)].astype(np.int64)
    if not np.array_equal(book.scores, _book_from(book.geometry, every, last_scores).scores):
        raise BookError(f"{book.name} has a score that does not follow from the next ply's.")
    chosen = sorted(random.Random(seed).sample(range(len(last.keys)), min(sample, len(last.keys))))
    with closing(
        solve_in_order(solver, _questions(book.geometry, last, chosen), executor)
    ) as scores:
        for index, score in zip(chosen, scores, strict=True):
            if score != last_scores[index]:
                raise BookError(
                    f"{book.name} gives {last_scores[index]} for key {last.keys[index]}, and the "
                    f"solver finds {score}."
                )
            advance(1)
    return len(chosen)


def _questions(geometry: Geometry, layer: Layer, indices: list[int]) -> Iterator[Question]:
    return ((geometry, int(layer.mover[index]), int(layer.filled[index])) for index in indices)


def _book_from(geometry: Geometry, every: list[Layer], last_scores: Words) -> Book:
    scores = [last_scores]
    for ply in reversed(range(len(every) - 1)):
        scores.insert(0, backed_up(geometry, every[ply], every[ply + 1], scores[0]))
    keys = np.concatenate([layer.keys for layer in every])
    order = np.argsort(keys)
    return Book(
        geometry, len(every) - 1, keys[order], np.concatenate(scores)[order].astype(np.int8)
    )
