"""Every position up to some ply, a whole ply at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourply.engine.book import Words, book_key
from fourply.game.geometry import Geometry
from fourply.support.errors import InputError

MAX_POSITIONS = 20_000_000  # in one ply: about 4 GB while it is listed


class Layer(NamedTuple):
    """The unfinished positions of one ply, one for each pair of mirror images.

    They come in depth-first order, so that neighbours share most of their futures.
    """

    ply: int
    mover: Words
    filled: Words
    keys: Words


class Step(NamedTuple):
    """A layer after every move: one row for each position, one column for each column."""

    mover: Words
    filled: Words
    wins: NDArray[np.bool_]
    goes_on: NDArray[np.bool_]  # the move is legal and does not end the game


def layers(geometry: Geometry, plies: int) -> Iterator[Layer]:
    nothing = np.zeros(1, np.int64)
    layer = Layer(0, nothing, nothing, nothing)
    yield layer
    for ply in range(1, plies + 1):
        if len(layer.keys) * geometry.width > 3 * MAX_POSITIONS:
            raise InputError(
                f"Ply {ply} of a {geometry} board has tens of millions of positions, too many for "
                f"a book. Ask for at most {ply - 1} plies."
            )
        after = step(geometry, layer)
        mover, filled = after.mover[after.goes_on], after.filled[after.goes_on]
        keys = book_key(geometry, mover, filled)
        first = np.sort(np.unique(keys, return_index=True)[1])
        layer = Layer(ply, mover[first], filled[first], keys[first])
        yield layer


def step(geometry: Geometry, layer: Layer) -> Step:
    mover, filled = layer.mover[:, None], layer.filled[:, None]
    moves = (filled + geometry.bottom) & np.array(list(geometry.column_masks.values()), np.int64)
    stones, wins = mover | moves, np.zeros(moves.shape, np.bool_)
    for shift in geometry.steps:
        pairs = stones & (stones >> shift)
        wins |= pairs & (pairs >> 2 * shift) != 0
    goes_on = (moves != 0) & ~wins & (layer.ply + 1 < geometry.size)
    return Step(np.broadcast_to(mover ^ filled, moves.shape), filled | moves, wins, goes_on)


def backed_up(geometry: Geometry, layer: Layer, later: Layer, later_scores: Words) -> Words:
    """A layer's scores, by one step of minimax from those of the next."""
    after = step(geometry, layer)
    order = np.argsort(later.keys)
    keys = book_key(geometry, after.mover[after.goes_on], after.filled[after.goes_on])
    last_move = layer.ply + 1 == geometry.size
    scores = np.full(after.wins.shape, 0 if last_move else -geometry.size, np.int64)
    scores[after.goes_on] = -later_scores[order[later.keys.searchsorted(keys, sorter=order)]]
    scores[after.wins] = (geometry.size + 1 - layer.ply) // 2
    best: Words = scores.max(axis=1)
    return best
