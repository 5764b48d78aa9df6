"""Every position up to some ply, a whole ply at a time."""

from __future__ import annotations

import random
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourply.engine.book import Words, book_key
from fourply.game.geometry import Geometry
from fourply.support.errors import InputError

# Listing a ply tries every column in every position of the ply before. This many take about 5 GB.
MAX_MOVES_TRIED = 75_000_000
_SAMPLE = 1000  # positions a ply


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
    if geometry.width**plies > MAX_MOVES_TRIED:
        _require_listable(geometry, plies)
    nothing = np.zeros(1, np.int64)
    layer = Layer(0, nothing, nothing, nothing)
    yield layer
    for ply in range(1, plies + 1):
        after = step(geometry, layer.ply, layer.mover, layer.filled)
        mover, filled = after.mover[after.goes_on], after.filled[after.goes_on]
        keys = book_key(geometry, mover, filled)
        first = np.sort(np.unique(keys, return_index=True)[1])
        layer = Layer(ply, mover[first], filled[first], keys[first])
        yield layer


def _require_listable(geometry: Geometry, plies: int) -> None:
    for ply, size in zip(range(plies), estimated_sizes(geometry), strict=False):
        if size * geometry.width > MAX_MOVES_TRIED:
            raise InputError(
                f"Ply {ply + 1} of a {geometry} board has tens of millions of positions, too many "
                f"for a book. Ask for at most {ply} plies."
            )


def estimated_sizes(geometry: Geometry) -> Iterator[float]:
    """About how long each layer is, from a small sample of it. It is the same at every call.

    A position with n parents is met n times among the moves of the ply before, so it counts 1/n.
    """

    @cache
    def is_reachable(mover: int, filled: int) -> bool:
        earlier = _parents(geometry, mover, filled)
        return not filled or any(is_reachable(*stones) for _, stones in earlier)

    chance, sample, size = random.Random(0), [(0, 0)], 0.5  # half, for the mirror images
    for ply in range(geometry.size):
        yield size
        mover, filled = np.array(sample, np.int64).T
        after = step(geometry, ply, mover, filled)
        children = np.stack([after.mover, after.filled], axis=-1)[after.goes_on].tolist()
        if not children:
            return
        chosen = chance.sample(children, min(_SAMPLE, len(children)))
        shares = [
            1 / sum(is_reachable(*stones) for _, stones in _parents(geometry, *child))
            for child in chosen
        ]
        size *= len(children) / len(sample) * sum(shares) / len(shares)
        sample = chance.choices(chosen, shares, k=_SAMPLE)


def move_orders(geometry: Geometry, mover: int, filled: int) -> Iterator[tuple[int, ...]]:
    """The ways to reach a position, found by taking moves back."""
    if not filled:
        yield ()
    for column, stones in _parents(geometry, mover, filled):
        for earlier in move_orders(geometry, *stones):
            yield (*earlier, column)


def _parents(geometry: Geometry, mover: int, filled: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """Each column topped by the side that moved last, and the position without that stone."""
    last_mover = mover ^ filled
    on_top = last_mover & ~(filled >> 1)
    for column, mask in geometry.column_masks.items():
        if stone := on_top & mask:
            yield column, (last_mover ^ stone, filled ^ stone)


def step(geometry: Geometry, ply: int, mover: Words, filled: Words) -> Step:
    mover, filled = mover[:, None], filled[:, None]
    moves = (filled + geometry.bottom) & np.array(list(geometry.column_masks.values()), np.int64)
    wins = geometry.has_line(mover | moves)
    goes_on = (moves != 0) & ~wins & (ply + 1 < geometry.size)
    return Step(np.broadcast_to(mover ^ filled, moves.shape), filled | moves, wins, goes_on)


def backed_up(geometry: Geometry, layer: Layer, later: Layer, later_scores: Words) -> Words:
    """A layer's scores, by one step of minimax from those of the next."""
    after = step(geometry, layer.ply, layer.mover, layer.filled)
    order = np.argsort(later.keys)
    keys = book_key(geometry, after.mover[after.goes_on], after.filled[after.goes_on])
    last_move = layer.ply + 1 == geometry.size
    scores = np.full(after.wins.shape, 0 if last_move else -geometry.size, np.int64)
    scores[after.goes_on] = -later_scores[order[later.keys.searchsorted(keys, sorter=order)]]
    scores[after.wins] = (geometry.size + 1 - layer.ply) // 2
    best: Words = scores.max(axis=1)
    return best
