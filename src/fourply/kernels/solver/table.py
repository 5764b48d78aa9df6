"""The transposition tables, which hold exact bounds on scores.

Most searches are shallow. They go in the thread's own table, which is small enough to stay in the
processor's cache. The deep ones go in the large table that threads share. There a position has a
bucket of two slots: the first keeps whichever took more work, and the second the latest. When
threads race, one true entry replaces another: they lose work, never correctness.

A position's facts are | work | lower bound | upper bound |, each bound counted from its own end of
the range. So facts of 0 are true of every position.
"""

from __future__ import annotations

import numpy as np
from numba import int64, void
from numba.cpython.unsafe.numbers import leading_zeros

from fourply.kernels.formulas import formula
from fourply.kernels.jit import Array, inline, kernel
from fourply.kernels.lanes import Lanes, lowest, where, zeros_like
from fourply.kernels.memory import array_at, prefetch
from fourply.kernels.records import Record
from fourply.kernels.solver.searcher import OWN_TABLE_WORDS

from ..bitboard import mirrored, position_key, scrambled
from ..shape import LANES, Cells, cells_from, shape_of
from .slots import (
    FACT_BITS,
    SLOT_WORDS,
    read_own_slots,
    read_slot,
    tag_of,
    write_own_slot,
    write_slot,
)

# A search of less depth fits the thread's own table. The more columns, the larger a search.
SHARED_DEPTH = 20 if LANES <= 8 else 16 if LANES <= 12 else 12

_WORK_BITS = 4
_BOUND_BITS = (FACT_BITS - _WORK_BITS) // 2
_WORK_SHIFT, _BOUND_MASK = 2 * _BOUND_BITS, (1 << _BOUND_BITS) - 1
NO_LOWER_BOUND, NO_UPPER_BOUND = -(1 << _BOUND_BITS - 1), (1 << _BOUND_BITS - 1) - 1
_OWN_SLOTS = OWN_TABLE_WORDS // SLOT_WORDS


@formula
def lower_bound(facts: int) -> int:
    return ((facts >> _BOUND_BITS) & _BOUND_MASK) + NO_LOWER_BOUND


@formula
def upper_bound(facts: int) -> int:
    return NO_UPPER_BOUND - (facts & _BOUND_MASK)


@formula
def _facts(lower: int, upper: int) -> int:
    return (lower - NO_LOWER_BOUND) << _BOUND_BITS | (NO_UPPER_BOUND - upper)


@formula
def _place(key: Cells, places: int) -> int:
    return (scrambled(key) >> 32) * places >> 32  # type: ignore[no-any-return]


@inline
def _facts_in(table: Array, slot: int, key: Cells) -> int:
    tag, facts = read_slot(table, slot)
    return where(tag == tag_of(key), facts, 0)  # type: ignore[no-any-return]


@inline
def shared_key(searcher: Record, mover: Cells, filled: Cells, empties: int) -> Cells:
    key = position_key(mover, filled)
    if empties < searcher.mirror_empties:
        return key
    mirror = mirrored(key, shape_of(searcher))
    return where(key > mirror, mirror, key)


@inline
def _bucket(searcher: Record, key: Cells) -> tuple[Array, int]:
    """The shared table, and the first of the key's two slots."""
    table = array_at(searcher.table_address, searcher.table_words, np.int64)
    return table, 2 * _place(key, searcher.table_words // (2 * SLOT_WORDS))


@inline
def look_up_shared(searcher: Record, key: Cells) -> int:
    table, first = _bucket(searcher, key)
    kept = _facts_in(table, first, key)
    return where(kept, kept, _facts_in(table, first + 1, key))  # type: ignore[no-any-return]


@inline
def _save_shared(searcher: Record, key: Cells, lower: int, upper: int, nodes: int) -> None:
    table, first = _bucket(searcher, key)
    work = min((64 - leading_zeros(nodes)) * 3 >> 2, (1 << _WORK_BITS) - 1)  # up to a million nodes
    kept_tag, kept_facts = read_slot(table, first)
    slot, kept_work = first, kept_facts >> _WORK_SHIFT
    if kept_tag == tag_of(key):
        work = max(work, kept_work)
    elif work >= kept_work:
        write_slot(table, first + 1, kept_tag, kept_facts)
    else:
        slot += 1
    write_slot(table, slot, tag_of(key), work << _WORK_SHIFT | _facts(lower, upper))


@inline
def _look_up_own(searcher: Record, keys: Lanes) -> Lanes:
    tags, facts = read_own_slots(searcher.own_table, _place(keys, _OWN_SLOTS))
    return where(tags == tag_of(keys), facts, 0)


@inline
def look_up(searcher: Record, mover: Cells, filled: Cells, empties: int, depth: int) -> int:
    if depth >= SHARED_DEPTH:
        return look_up_shared(searcher, shared_key(searcher, mover, filled, empties))
    return _look_up_own(searcher, position_key(mover, filled))  # type: ignore[no-any-return]


@inline
def start_fetching(
    searcher: Record, mover: Cells, filled: Cells, moves: Cells, empties: int, depth: int
) -> None:
    """Get ready for `look_up_each`, so that the waits for memory overlap."""
    while depth >= SHARED_DEPTH and moves:
        key = shared_key(searcher, mover, filled | lowest(moves), empties)
        table, first = _bucket(searcher, key)
        prefetch(table, first * SLOT_WORDS)
        moves ^= lowest(moves)


@inline
def look_up_each(
    searcher: Record,
    mover: Cells,
    filled: Cells,
    moves: Cells,
    move: Lanes,
    empties: int,
    depth: int,
) -> Lanes:
    """The facts after each of `moves`, in the lane that it has in `move`."""
    if depth < SHARED_DEPTH:
        return _look_up_own(searcher, position_key(mover, filled | move)) & (move != 0)
    found = zeros_like(move)
    while moves:
        facts = look_up_shared(
            searcher, shared_key(searcher, mover, filled | lowest(moves), empties)
        )
        found = where(move == lowest(moves), facts, found)
        moves ^= lowest(moves)
    return found


@inline
def save(
    searcher: Record,
    mover: Cells,
    filled: Cells,
    empties: int,
    depth: int,
    lower: int,
    upper: int,
    nodes: int,
) -> None:
    if depth >= SHARED_DEPTH:
        _save_shared(searcher, shared_key(searcher, mover, filled, empties), lower, upper, nodes)
    else:
        key = position_key(mover, filled)
        write_own_slot(
            searcher.own_table, _place(key, _OWN_SLOTS), tag_of(key), _facts(lower, upper)
        )


@kernel(void(int64, int64))
def clear(address: int, words: int) -> None:
    """Empty a table slot by slot, which is safe even while other threads search it."""
    table = array_at(address, words, np.int64)
    for slot in range(words // SLOT_WORDS):
        write_slot(table, slot, cells_from(0, 0), 0)
