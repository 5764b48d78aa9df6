"""The slots of a table. Each holds a *tag*, which names a position, and its *facts*.

Threads share slots and never wait for each other. A reader gets what one writer wrote, or else
facts of 0, which say nothing.

With keys of one word, a slot is one word too, so it cannot tear:

    | tag: 48 bits | facts: 16 |

The tag is the low 48 bits of the scrambled key, and the slot's place in its table grows with the
high bits. With 2^16 places or more, the scrambled keys of one place differ by less than 2^48. So
place and tag together name one position exactly.

With keys of two words, the tag is the whole key, and a version guards it:

    | version: 46 bits | facts: 18 |   | key, low word |   | key, high word |   | unused |

A writer makes the version odd, writes the key, and makes it even again. A writer that finds it odd
gives up. A reader that sees the same first word before and after it reads the key has met no write.
"""

from __future__ import annotations

from fourply.kernels.formulas import formula
from fourply.kernels.jit import Array, inline
from fourply.kernels.lanes import Lanes, gather
from fourply.kernels.memory import (
    atomic_load,
    atomic_store,
    ordered_load,
    ordered_store,
    replace_if_equal,
)

from ..bitboard import scrambled
from ..shape import IS_WIDE, Cells, cells_from

_SLOT_SHIFT = 2 if IS_WIDE else 0
SLOT_WORDS = 1 << _SLOT_SHIFT
FACT_BITS = 18 if IS_WIDE else 16
_ONE_VERSION = 1 << FACT_BITS
_FACTS = _ONE_VERSION - 1


@formula
def tag_of(key: Cells) -> Cells:
    return key if IS_WIDE else scrambled(key) << FACT_BITS


@formula
def _words_of(key: Cells) -> tuple[int, ...]:
    return tuple(key.split())


@inline
def read_slot(table: Array, slot: int) -> tuple[Cells, int]:
    if not IS_WIDE:
        word = atomic_load(table, slot)
        return word & ~_FACTS, word & _FACTS
    start = slot * SLOT_WORDS
    first = ordered_load(table, start)
    key = cells_from(ordered_load(table, start + 1), ordered_load(table, start + 2))
    return key, first & _FACTS if ordered_load(table, start) == first else 0


@inline
def read_own_slots(table: Array, slots: Lanes) -> tuple[Lanes, Lanes]:
    """A slot, or one for each lane, of a table that no other thread uses."""
    if not IS_WIDE:
        words = gather(table, slots)
        return words & ~_FACTS, words & _FACTS
    starts = slots << _SLOT_SHIFT
    return cells_from(gather(table, starts + 1), gather(table, starts + 2)), gather(table, starts)


@inline
def write_own_slot(table: Array, slot: int, tag: Cells, facts: int) -> None:
    if not IS_WIDE:
        table[slot] = tag | facts
        return
    start = slot * SLOT_WORDS
    table[start], (table[start + 1], table[start + 2]) = facts, _words_of(tag)


@inline
def write_slot(table: Array, slot: int, tag: Cells, facts: int) -> None:
    if not IS_WIDE:
        atomic_store(table, slot, tag | facts)
        return
    start = slot * SLOT_WORDS
    even = atomic_load(table, start) & ~_ONE_VERSION  # if it is odd, the next step fails
    odd = even & ~_FACTS | _ONE_VERSION
    if replace_if_equal(table, start, even, odd):
        low, high = _words_of(tag)
        ordered_store(table, start + 1, low)
        ordered_store(table, start + 2, high)
        ordered_store(table, start, odd + _ONE_VERSION + facts)
