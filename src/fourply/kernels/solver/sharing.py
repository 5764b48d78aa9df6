"""How threads divide one position between them.

Every thread runs the whole search over the shared table. Each marks the positions that it is in,
and leaves a marked one until last, by when its result is usually in the table. A mark is only a
hint about order: a lost or a stale one cannot change a score. A thread whose open node has been
settled by another gives up its work below that node.
"""

from __future__ import annotations

import numpy as np

from fourply.kernels.jit import Array, inline
from fourply.kernels.lanes import store
from fourply.kernels.memory import array_at, atomic_load, atomic_store
from fourply.kernels.records import Record
from fourply.kernels.solver.searcher import BUSY_WORDS, FRESH_RANK

from ..bitboard import position_key, scrambled
from ..shape import Cells, load_cells
from .table import SHARED_DEPTH, look_up_shared, lower_bound, shared_key, upper_bound

NO_TARGET = 99  # in the path, marks a forced move, which has no entry
_LOOK_BACK_NODES = 300
_DIVIDED_DEPTH = SHARED_DEPTH + 1  # the children's results must be where other threads see them


@inline
def is_sharing(searcher: Record, depth: int) -> bool:
    return bool(searcher.busy_address and depth >= _DIVIDED_DEPTH)


@inline
def _mark_of(searcher: Record, mover: Cells, filled: Cells) -> tuple[Array, int, int]:
    """The marks, this position's place among them, and its mark."""
    marks = array_at(searcher.busy_address, BUSY_WORDS, np.int64)
    code = scrambled(position_key(mover, filled))
    return marks, (code >> 40) & (BUSY_WORDS - 1), code


@inline
def should_put_off(searcher: Record, rank: int, opponent: Cells, after: Cells) -> bool:
    """Whether another thread is in the child. A move is put off only once."""
    marks, place, mark = _mark_of(searcher, opponent, after)
    return bool(atomic_load(marks, place) == mark and rank > FRESH_RANK // 2)


@inline
def put_off(rank: int) -> int:
    """A rank below every fresh one, for the same lane."""
    return rank - FRESH_RANK * 3 // 4


@inline
def enter(
    searcher: Record, mover: Cells, filled: Cells, after: Cells, empties: int, target: int
) -> None:
    marks, place, mark = _mark_of(searcher, mover ^ filled, after)
    atomic_store(marks, place, mark)
    store(searcher.path_keys, empties, shared_key(searcher, mover, filled, empties))
    searcher.path_targets[empties] = target


@inline
def leave(searcher: Record, opponent: Cells, after: Cells, empties: int, goes_on: bool) -> None:
    """Clear the mark. Now and then, unwind to an open node that another thread has settled."""
    marks, place, _ = _mark_of(searcher, opponent, after)
    atomic_store(marks, place, 0)
    if not goes_on or searcher.unwind_to or searcher.nodes < searcher.next_look_back:
        return
    searcher.next_look_back = searcher.nodes + _LOOK_BACK_NODES
    for above in range(searcher.root_empties, empties - 1, -1):
        target = searcher.path_targets[above]
        facts = look_up_shared(searcher, load_cells(searcher.path_keys, above))
        if target != NO_TARGET and not lower_bound(facts) < target <= upper_bound(facts):
            searcher.unwind_to = above
            return
