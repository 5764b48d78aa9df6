"""How threads divide one position between them.

Every thread runs the whole search over the shared table. Each marks the positions that it is in,
and leaves a marked one until last, by when its result is usually in the table. A mark is only a
hint about order: a lost or a stale one cannot change a score.
"""

from __future__ import annotations

import numpy as np

from fourply.kernels.jit import Record, inline
from fourply.kernels.memory import array_at, atomic_load, atomic_store

BUSY_WORDS = 1 << 12
# Smaller subtrees cost less to search twice than to announce.
SHARING_EMPTIES = 16


@inline
def is_sharing(worker: Record, empties: int) -> bool:
    return bool(worker.busy_address and empties >= SHARING_EMPTIES)


@inline
def _slot(code: int) -> int:
    return (code >> 40) & (BUSY_WORDS - 1)


@inline
def is_busy(worker: Record, code: int) -> bool:
    return bool(
        atomic_load(array_at(worker.busy_address, BUSY_WORDS, np.int64), _slot(code)) == code
    )


@inline
def mark(worker: Record, code: int, busy: bool) -> None:
    marks = array_at(worker.busy_address, BUSY_WORDS, np.int64)
    atomic_store(marks, _slot(code), code if busy else 0)
