"""Looking up many positions at once."""

from __future__ import annotations

from operator import getitem

import numpy as np
from numpy.typing import NDArray

from fourply.engine.book import Book
from fourply.engine.book_file import BLOCK_SLOTS
from fourply.engine.book_tables import Scores, slots_of
from fourply.engine.masks import Words, chunks, stone_counts

_CHUNK = 1 << 17  # positions


def scores_of(book: Book, movers: Words, filled: Words) -> Scores:
    """`Book.score` for each position."""
    scores = np.empty(len(movers), np.int8)
    for part in chunks(len(movers), _CHUNK):
        plies = stone_counts(filled[part])
        for ply in _distinct(plies):
            rows = part.start + np.flatnonzero(plies == ply)
            slots = slots_of(book.geometry, ply, movers[rows], filled[rows])
            numbers, places = np.divmod(slots, BLOCK_SLOTS)
            blocks = {number: book.blocks[ply][number] for number in _distinct(numbers)}
            found = map(getitem, map(blocks.__getitem__, numbers.tolist()), places.tolist())
            scores[rows] = np.fromiter(found, np.int8, len(rows))
    return scores


def _distinct(small_numbers: NDArray[np.int64]) -> list[int]:
    return list(np.flatnonzero(np.bincount(small_numbers)).tolist())
