"""How threads divide one position between them.

Every thread runs the whole search over the shared table. Each marks the positions that it is in,
and leaves a marked one until last, by when its result is usually in the table. A mark is only a
hint about order: a lost or a stale one cannot change a score. A thread whose open node has been
settled by another gives up its work below that node.
"""

from __future__ import annotations

import numpy as np

from fourply.kernels.jit import Array, inline
from fourply.kernels.memory import array_at, atomic_load, atomic_store
from fourply.kernels.records import LANES, Record
from fourply.kernels.solver.searcher import BUSY_WORDS, FRESH_RANK, MAX_EMPTIES
from fourply.kernels.solver.table import bucket_of, look_up, lower_bound, upper_bound
from fourply.kernels.stopping import is_time_to_stop

NO_TARGET = 99  # in the path, marks a forced move, which has no entry
# Smaller subtrees cost less to search twice than to announce.
SHARING_EMPTIES = 21
_LOOK_BACK_NODES = 300
_POLL_EMPTIES = 12


@inline
def must_stop(searcher: Record, empties: int) -> bool:
    """Whether the nodes have run out or the search is told to stop. If so, unwind all the way."""
    if empties >= _POLL_EMPTIES and is_time_to_stop(searcher):
        searcher.unwind_to = MAX_EMPTIES
        return True
    return False


@inline
def is_sharing(searcher: Record, empties: int) -> bool:
    return bool(searcher.busy_address and empties >= SHARING_EMPTIES)


@inline
def _slot(code: int) -> int:
    return (code >> 40) & (BUSY_WORDS - 1)


@inline
def should_put_off(searcher: Record, rank: int, child: int) -> bool:
    """Whether another thread is in the child. A move is put off only once."""
    marks = array_at(searcher.busy_address, BUSY_WORDS, np.int64)
    return bool(rank > FRESH_RANK // 2 and atomic_load(marks, _slot(child)) == child)


@inline
def put_off(rank: int) -> int:
    """A rank below every fresh one, for the same lane."""
    return (rank >> 8) * LANES | rank & (LANES - 1)


@inline
def enter(searcher: Record, child: int, parent: int, empties: int, target: int) -> None:
    atomic_store(array_at(searcher.busy_address, BUSY_WORDS, np.int64), _slot(child), child)
    searcher.path[empties, 0], searcher.path[empties, 1] = parent, target


@inline
def leave(searcher: Record, child: int, table: Array, empties: int, goes_on: bool) -> None:
    """Clear the mark. Now and then, unwind to an open node that another thread has settled."""
    atomic_store(array_at(searcher.busy_address, BUSY_WORDS, np.int64), _slot(child), 0)
    if not goes_on or searcher.unwind_to or searcher.nodes < searcher.next_look_back:
        return
    searcher.next_look_back = searcher.nodes + _LOOK_BACK_NODES
    for above in range(searcher.root_empties, empties - 1, -1):
        code, target = searcher.path[above, 0], searcher.path[above, 1]
        entry = look_up(table, bucket_of(searcher, code), code)
        if target != NO_TARGET and not lower_bound(entry) < target <= upper_bound(entry):
            searcher.unwind_to = above
            return
