"""Every position up to some ply, a whole ply at a time."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourply.engine.book_slots import slots_at
from fourply.engine.book_tables import Scores, slots_of
from fourply.engine.masks import Words, chunks, mask_array
from fourply.game.geometry import Geometry
from fourply.support.errors import InputError

# Listing a ply tries every column in every position of the ply before. This many take about 1 GB.
MAX_MOVES_TRIED = 75_000_000
_WIDE_COST = 8  # in memory and time, where a mask is one of Python's integers
# A slot takes a byte. On a narrow board or with short lines, few slots are positions.
_MAX_SLOTS = 1 << 28
_CHUNK = 1 << 14  # positions whose moves are tried at once
_SAMPLE = 1000  # positions a ply


class Layer(NamedTuple):
    """The unfinished positions of one ply, one for each pair of mirror images.

    They come in depth-first order, so that neighbours share most of their futures.
    """

    ply: int
    mover: Words
    filled: Words


class Step(NamedTuple):
    """A layer after every move: one row for each position, one column for each column."""

    mover: Words
    filled: Words
    wins: NDArray[np.bool_]
    goes_on: NDArray[np.bool_]  # the move is legal and does not end the game


def layers(geometry: Geometry, plies: int) -> Iterator[Layer]:
    _require_listable(geometry, plies)
    nothing = mask_array(geometry, [0])
    layer = Layer(0, nothing, nothing)
    yield layer
    for _ in range(plies):
        layer = _next_layer(geometry, layer)
        yield layer


def _next_layer(geometry: Geometry, layer: Layer) -> Layer:
    ply, movers, filled = layer.ply + 1, [layer.mover[:0]], [layer.filled[:0]]
    is_seen = np.zeros(slots_at(geometry, ply).count, np.bool_)
    for _, after in steps(geometry, layer):
        stones = after.mover[after.goes_on], after.filled[after.goes_on]
        slots, firsts = np.unique(slots_of(geometry, ply, *stones), return_index=True)
        new = np.sort(firsts[~is_seen[slots]])
        is_seen[slots] = True
        movers.append(stones[0][new])
        filled.append(stones[1][new])
    return Layer(ply, np.concatenate(movers), np.concatenate(filled))


def _require_listable(geometry: Geometry, plies: int) -> None:
    most = MAX_MOVES_TRIED // (1 if geometry.fits_int64 else _WIDE_COST)
    sizes = estimated_sizes(geometry) if geometry.width**plies > most else iter(())
    for ply in range(plies):
        if next(sizes, 0) * geometry.width > most or slots_at(geometry, ply + 1).count > _MAX_SLOTS:
            raise InputError(
                f"Ply {ply + 1} of this board ({geometry}) is out of reach: its stones can lie in "
                f"too many millions of ways for a book. Ask for at most {ply} plies."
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
        mover, filled = mask_array(geometry, sample).T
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
    moves = (filled + geometry.bottom) & mask_array(geometry, [*geometry.column_masks.values()])
    wins = geometry.has_line(mover | moves)
    goes_on = (moves != 0) & ~wins & (ply + 1 < geometry.size)
    return Step(np.broadcast_to(mover ^ filled, moves.shape), filled | moves, wins, goes_on)


def backed_up(
    geometry: Geometry, layer: Layer, later_scores: Callable[[Words, Words], Scores]
) -> Scores:
    """A layer's scores, by one step of minimax from those of the next ply."""
    best, is_last_move = np.empty(len(layer.mover), np.int8), layer.ply + 1 == geometry.size
    for part, after in steps(geometry, layer):
        scores = np.full(after.wins.shape, 0 if is_last_move else -geometry.size, np.int8)
        goes_on = after.goes_on
        scores[goes_on] = -later_scores(after.mover[goes_on], after.filled[goes_on])
        scores[after.wins] = (geometry.size + 1 - layer.ply) // 2
        best[part] = scores.max(axis=1)
    return best


def steps(geometry: Geometry, layer: Layer) -> Iterator[tuple[slice, Step]]:
    """`step`, a part of the layer at a time."""
    for part in chunks(len(layer.mover), _CHUNK):
        yield part, step(geometry, layer.ply, layer.mover[part], layer.filled[part])
