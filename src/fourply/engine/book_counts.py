"""Counting a book's wins, draws and losses as published tables do, to compare with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from fourply.engine.book import Book
from fourply.engine.book_arrays import scores_of
from fourply.engine.masks import Words, columns_of, mirror_keys
from fourply.engine.openings import Layer, steps
from fourply.game.geometry import Geometry


def outcome_counts(book: Book, every: Iterable[Layer]) -> Iterator[tuple[int, int, int]]:
    """How many positions X wins, draws and loses at each ply, with won games and mirror images."""
    geometry, just_won = book.geometry, 0
    for layer in every:
        scores = scores_of(book, layer.mover, layer.filled)
        images = _images(geometry, geometry.key(layer.mover, layer.filled))
        won, drawn, lost = (int(images[np.sign(scores) == sign].sum()) for sign in (1, 0, -1))
        lost += just_won
        yield (lost, drawn, won) if layer.ply % 2 else (won, drawn, lost)
        if layer.ply < book.plies:
            keys = [
                mirror_keys(geometry, after.mover[after.wins], after.filled[after.wins])
                for _, after in steps(geometry, layer)
            ]
            just_won = int(_images(geometry, np.unique(np.concatenate(keys))).sum())


def _images(geometry: Geometry, keys: Words) -> NDArray[np.int64]:
    """1 for a position that is its own mirror image, and otherwise 2."""
    columns = np.array([column.astype(np.int32) for column in columns_of(geometry, keys)])
    return np.where((columns == columns[::-1]).all(axis=0), 1, 2)
