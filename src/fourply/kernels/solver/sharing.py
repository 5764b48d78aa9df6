"""How threads divide one position between them.

Every thread runs the whole search over the shared table. Each marks the positions that it is in,
and leaves a marked one until last, by when its result is usually in the table. A mark is only a
hint about order: a lost or a stale one cannot change a score. A thread whose open node has been
settled by another gives up its work below that node.
"""

from __future__ import annotations

import numpy as np

from fourply.kernels.jit import Array, Record, inline
from fourply.kernels.memory import array_at, atomic_load, atomic_store
from fourply.kernels.solver.table import bucket_of, look_up, lower_bound, upper_bound

NO_TARGET = 99  # in the path, marks a forced move, which has no entry
BUSY_WORDS = 1 << 12
# Smaller subtrees cost less to search twice than to announce.
SHARING_EMPTIES = 21
_LOOK_BACK_NODES = 300


@inline
def is_sharing(searcher: Record, empties: int) -> bool:
    return bool(searcher.busy_address and empties >= SHARING_EMPTIES)


@inline
def _slot(code: int) -> int:
    return (code >> 40) & (BUSY_WORDS - 1)


@inline
def is_busy(searcher: Record, code: int) -> bool:
    return bool(
        atomic_load(array_at(searcher.busy_address, BUSY_WORDS, np.int64), _slot(code)) == code
    )


@inline
def mark(searcher: Record, code: int, busy: bool) -> None:
    marks = array_at(searcher.busy_address, BUSY_WORDS, np.int64)
    atomic_store(marks, _slot(code), code if busy else 0)


@inline
def look_back(searcher: Record, table: Array, empties: int) -> None:
    """Now and then, see whether another thread has settled an open node, and if so unwind to it."""
    if searcher.nodes < searcher.next_look_back:
        return
    searcher.next_look_back = searcher.nodes + _LOOK_BACK_NODES
    for above in range(searcher.root_empties, empties - 1, -1):
        code, target = searcher.path[above, 0], searcher.path[above, 1]
        entry = look_up(table, bucket_of(searcher, code), code)
        if target != NO_TARGET and not lower_bound(entry) < target <= upper_bound(entry):
            searcher.unwind_to = above
            return
