"""The transposition table: exact, and shared between threads without locks.

An entry is one 64-bit word, always read and written whole, so it cannot tear:

    | tag: 48 bits | work: 4 | lower bound + 32: 6 | 31 - upper bound: 6 |

A position's *code* is its key times an odd number, so no two positions share one. The tag is the
code's low 48 bits, and the bucket grows with its high bits. With 2^16 buckets or more, the codes
in one bucket differ by less than 2^48, so bucket and tag together name one position exactly.
A zeroed word claims only -32 <= score <= 31, which is true of every position.

A bucket has two entries. The first keeps whichever took more work, and the second the latest.
When threads race, one true entry replaces another: they lose work, never correctness.
"""

from __future__ import annotations

import numpy as np
from numba import int64, void
from numba.cpython.unsafe.numbers import leading_zeros

from fourply.kernels.bitboard import SCRAMBLER, mirrored, position_key
from fourply.kernels.jit import Array, inline, kernel
from fourply.kernels.lanes import Lanes, gather, where
from fourply.kernels.memory import array_at, atomic_load, atomic_store
from fourply.kernels.records import Record
from fourply.kernels.solver.searcher import BUCKET_WORDS

MIN_BUCKETS, MAX_BUCKETS = 1 << 16, (1 << 32) - 1
NO_LOWER_BOUND, NO_UPPER_BOUND = -32, 31
# With fewer empty cells than this, a position's mirror image is too rarely met to be worth a key.
MIRROR_EMPTIES = 25

_TAG_SHIFT, _WORK_SHIFT, _LOWER_SHIFT = 16, 12, 6
_MOST_WORK, _BOUND_MASK, _HALF_WORD = 15, 63, 0xFFFFFFFF


@inline
def code_of(searcher: Record, mover: int, filled: int, empties: int) -> int:
    key: int = position_key(mover, filled)
    if empties >= MIRROR_EMPTIES:
        key = min(key, mirrored(key, searcher.width, searcher.stride))
    return key * SCRAMBLER


@inline
def codes_of(searcher: Record, mover: int, filled: Lanes, empties: int) -> Lanes:
    keys = position_key(mover, filled)
    if empties >= MIRROR_EMPTIES:
        mirrors = mirrored(keys, searcher.width, searcher.stride)
        keys = where(keys > mirrors, mirrors, keys)
    return keys * SCRAMBLER


@inline
def bucket_of(searcher: Record, code: int) -> int:
    """The index of the bucket's first word. Takes a word or lanes."""
    scaled: int = ((code >> 32) & _HALF_WORD) * (searcher.buckets & _HALF_WORD)
    return ((scaled >> 32) & _HALF_WORD) * BUCKET_WORDS


@inline
def lower_bound(entry: int) -> int:
    return ((entry >> _LOWER_SHIFT) & _BOUND_MASK) + NO_LOWER_BOUND


@inline
def upper_bound(entry: int) -> int:
    return NO_UPPER_BOUND - (entry & _BOUND_MASK)


@inline
def _tag_mismatch(entry: int, code: int) -> int:
    return (entry ^ (code << _TAG_SHIFT)) >> _TAG_SHIFT


@inline
def look_up(table: Array, bucket: int, code: int) -> int:
    """The position's entry, or the zero entry."""
    kept: int = atomic_load(table, bucket)
    latest: int = atomic_load(table, bucket + 1)
    otherwise = 0 if _tag_mismatch(latest, code) else latest
    return otherwise if _tag_mismatch(kept, code) else kept


@inline
def look_up_lanes(table: Array, buckets: Lanes, codes: Lanes) -> Lanes:
    kept, latest = gather(table, buckets), gather(table, buckets + 1)
    return where(_tag_mismatch(kept, codes), where(_tag_mismatch(latest, codes), 0, latest), kept)


@inline
def save(table: Array, bucket: int, code: int, lower: int, upper: int, nodes: int) -> None:
    entry = code << _TAG_SHIFT | (lower - NO_LOWER_BOUND) << _LOWER_SHIFT | (NO_UPPER_BOUND - upper)
    work = min((64 - leading_zeros(nodes)) * 3 >> 2, _MOST_WORK)  # a logarithm, up to a million
    kept = atomic_load(table, bucket)
    kept_work = (kept >> _WORK_SHIFT) & _MOST_WORK
    if not _tag_mismatch(kept, code):
        atomic_store(table, bucket, entry | max(work, kept_work) << _WORK_SHIFT)
    elif work >= kept_work:
        atomic_store(table, bucket, entry | work << _WORK_SHIFT)
        atomic_store(table, bucket + 1, kept)
    else:
        atomic_store(table, bucket + 1, entry | work << _WORK_SHIFT)


@kernel(void(int64, int64))
def clear(address: int, words: int) -> None:
    """Zero a table word by word, which is safe even while other threads search it."""
    table = array_at(address, words, np.int64)
    for index in range(words):
        atomic_store(table, index, 0)
