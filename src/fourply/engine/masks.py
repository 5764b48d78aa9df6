"""Arrays of masks: int64 where a board fits that, and otherwise Python's own integers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourply.game.geometry import Geometry

Words = NDArray[np.int64]


def mask_array(geometry: Geometry, masks: Any) -> Words:
    return np.array(masks, np.int64 if geometry.fits_int64 else object)


def stone_counts(masks: Words | int) -> NDArray[np.int64]:
    return np.bitwise_count(masks).astype(np.int64)


def columns_of(geometry: Geometry, masks: Words) -> Iterator[NDArray[np.int64]]:
    """Each column's bits, its spare one too, from the left."""
    for column in range(geometry.width):
        bits = masks >> column * geometry.stride & (1 << geometry.stride) - 1
        yield bits.astype(np.int64, copy=False)


def mirror_keys(geometry: Geometry, movers: Words, filled: Words) -> Words:
    """The smaller of each position's key and its mirror image's."""
    keys = geometry.key(movers, filled)
    mirrors = np.zeros_like(keys)
    for column in columns_of(geometry, keys):
        mirrors = mirrors << geometry.stride | column
    smaller: Words = np.minimum(keys, mirrors)
    return smaller


def chunks(count: int, length: int) -> Iterator[slice]:
    return (slice(start, start + length) for start in range(0, count, length))
