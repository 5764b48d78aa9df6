"""The slots of many positions at once, and a ply's table of scores."""

from __future__ import annotations

from itertools import chain
from math import comb

import numpy as np
from numpy.typing import NDArray

from fourply.engine.book_file import filler
from fourply.engine.book_slots import LEFT, RIGHT, slots_at
from fourply.engine.masks import Words, chunks, columns_of
from fourply.game.geometry import Geometry

Scores = NDArray[np.int8]
_CHUNK = 1 << 17  # positions


def slots_of(geometry: Geometry, ply: int, movers: Words, filled: Words) -> NDArray[np.int64]:
    """`Slots.of` for each position."""
    slots = np.empty(len(movers), np.int64)
    for part in chunks(len(movers), _CHUNK):
        shapes, copies = np.unique(filled[part], return_inverse=True)
        found = chain.from_iterable(map(slots_at(geometry, ply).shape, shapes.tolist()))
        starts, leans = np.fromiter(found, np.int64).reshape(-1, 2).T[:, copies]
        from_left, from_right = _packed(geometry, movers[part], filled[part])
        smaller = np.minimum(from_left, from_right)
        packed = np.select([leans == LEFT, leans == RIGHT], [from_left, from_right], smaller)
        slots[part] = starts + _ranks(packed, ply)
    return slots


def table_of(geometry: Geometry, ply: int, movers: Words, filled: Words, scores: Scores) -> Scores:
    """One ply's scores, each in its slot."""
    table = np.full(slots_at(geometry, ply).count, filler(geometry, ply), np.int8)
    table[slots_of(geometry, ply, movers, filled)] = scores
    return table


def _packed(geometry: Geometry, movers: Words, filled: Words) -> tuple[Words, Words]:
    from_left, from_right, count = np.zeros((3, len(movers)), np.int64)
    for own, stack in zip(columns_of(geometry, movers), columns_of(geometry, filled), strict=True):
        height = np.bitwise_count(stack)
        from_left |= own << count
        from_right = from_right << height | own
        count += height
    return from_left, from_right


def _ranks(packed: Words, ply: int) -> Words:
    ranks, ones = np.zeros((2, len(packed)), np.int64)
    for place in range(ply):
        is_one = packed >> place & 1
        ones += is_one
        ranks += np.array([comb(place, count) for count in range(place + 2)])[ones] * is_one
    return ranks
