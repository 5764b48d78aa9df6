"""Every column's score for many boards, as arrays and a chunk at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fourply.engine.backends import kernels_available
from fourply.engine.book_arrays import scores_of
from fourply.engine.masks import Words, chunks, mask_array, mirror_keys, stone_counts
from fourply.engine.scorer import Scorer
from fourply.engine.scores import require_solvable
from fourply.engine.watch import Watch
from fourply.formats.arrays import boards_of_one_size
from fourply.formats.boards.array_reading import BoardArray
from fourply.formats.boards.layouts import LAYOUTS
from fourply.formats.writers.positions import NO_MOVE
from fourply.game.board import Board
from fourply.game.geometry import Geometry
from fourply.support.errors import InputError

if TYPE_CHECKING:  # it loads Numba
    from fourply.engine.batch_search import BatchSearch

CHUNK_BOARDS = 1 << 13


def label_boards(boards: Any, scorer: Scorer, watch: Watch) -> NDArray[np.int8]:
    if hasattr(boards, "shape") and getattr(boards, "dtype", object) != np.object_:
        raise InputError(f"Name the array's layout: one of {', '.join(map(repr, LAYOUTS))}.")
    listed, geometry = boards_of_one_size([boards] if isinstance(boards, Board) else boards)

    def masks(part: slice) -> tuple[Words, Words]:
        movers, filled = mask_array(geometry, [(b.mover_stones, b.filled) for b in listed[part]]).T
        return movers, filled

    return _Labeller(require_solvable(geometry), scorer, watch).label(len(listed), masks)


def label_array(array: BoardArray, scorer: Scorer, watch: Watch) -> NDArray[np.int8]:
    """Every board is checked first, so that a bad one does not turn up after hours."""
    geometry = require_solvable(array.geometry)
    if geometry.fits_int64 and geometry.connect == 4 and kernels_available():
        _check_by_kernel(array)
    else:
        for index in range(len(array)):
            array.board(index)
    return _Labeller(geometry, scorer, watch).label(len(array), array.masks)


def _check_by_kernel(array: BoardArray) -> None:
    from fourply.kernels.reachable import DEAD_END_WORDS, count_reachable

    shape, dead_ends = (
        (array.geometry.bottom, array.geometry.stride),
        np.zeros(DEAD_END_WORDS, "i8"),
    )
    for part in chunks(len(array), CHUNK_BOARDS):
        (movers, filled), done = array.masks(part), 0
        while done < len(movers):
            proved = count_reachable(movers[done:], filled[done:], *shape, dead_ends)
            if not proved:
                array.board(part.start + done)  # raises, unless it was only hard to prove
            done += max(proved, 1)


class _Labeller:
    def __init__(self, geometry: Geometry, scorer: Scorer, watch: Watch) -> None:
        self._geometry, self._scorer, self._watch = geometry, scorer, watch
        self._search: BatchSearch | None = None  # until the book is not enough

    def label(self, count: int, masks: Callable[[slice], tuple[Words, Words]]) -> NDArray[np.int8]:
        labels = np.full((count, self._geometry.width), NO_MOVE, np.int8)
        for part in chunks(count, CHUNK_BOARDS):
            self._fill(labels[part], *masks(part))
        return labels

    def _fill(self, labels: NDArray[np.int8], movers: Words, filled: Words) -> None:
        geometry = self._geometry
        order = np.array(geometry.centre_first[::-1])  # which takes slightly fewer nodes
        playable = (filled + geometry.bottom) * ~geometry.has_line(movers ^ filled)
        moves = playable[:, None] & mask_array(geometry, [geometry.column_masks[c] for c in order])
        rows, places = np.nonzero(moves)
        move = moves[rows, places]
        own, after = movers[rows] | move, filled[rows] | move
        empties = geometry.size - stone_counts(after)
        wins = geometry.has_line(own)
        scores = np.where(wins, 1 + empties // 2, 0).astype(np.int8)
        goes_on = ~wins & (empties > 0)
        scores[goes_on] = -self._scores((own ^ after)[goes_on], after[goes_on])
        labels[rows, order[places] - 1] = scores

    def _scores(self, movers: Words, filled: Words) -> NDArray[np.int8]:
        """Of unfinished positions."""
        scores, early = np.empty(len(movers), np.int8), np.zeros(len(movers), np.bool_)
        book = self._scorer.book
        if book is not None and book.geometry is self._geometry:
            early = stone_counts(filled) <= book.plies
            scores[early] = scores_of(book, movers[early], filled[early])
        if not early.all():
            scores[~early] = self._searched(movers[~early], filled[~early])
        return scores

    def _searched(self, movers: Words, filled: Words) -> NDArray[np.int8]:
        """Positions that are equal, or mirror images, are searched once."""
        keys = mirror_keys(self._geometry, movers, filled)
        _, firsts, copies = np.unique(keys, return_index=True, return_inverse=True)
        scores, rows = np.empty(len(movers), np.int8), np.sort(firsts)  # siblings side by side
        scores[rows] = self._batch_search().scores(movers[rows], filled[rows])
        return scores[firsts[copies]]

    def _batch_search(self) -> BatchSearch:
        if self._search is None:
            table = self._scorer.table_for(self._geometry)
            from fourply.engine.batch_search import BatchSearch

            self._search = BatchSearch(table, self._watch)
        return self._search
