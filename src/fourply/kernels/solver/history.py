"""The moves that have lately settled other positions. They often settle this one too.

Each record is a set of cells. When a move settles a position, it takes the place of all that
position's moves in three of them: one for its side, one for its ply, and one for the move that it
answered.
"""

from __future__ import annotations

from fourply.kernels.jit import inline
from fourply.kernels.lanes import lowest_index, store
from fourply.kernels.records import Record
from fourply.kernels.solver.searcher import MAX_EMPTIES

from ..shape import Cells, load_cells

_BY_PLY, _BY_LAST_MOVE = 2, 2 * MAX_EMPTIES  # where those records start


@inline
def note_move(searcher: Record, empties: int, move: Cells) -> None:
    """The search is about to make this move, with so many cells empty."""
    searcher.last_moves[empties - 1] = lowest_index(move)


@inline
def _records(searcher: Record, empties: int) -> tuple[int, int, int]:
    side = empties & 1
    return side, _BY_PLY + empties, _BY_LAST_MOVE + 2 * searcher.last_moves[empties] + side


@inline
def good_moves(searcher: Record, empties: int) -> tuple[Cells, Cells, Cells]:
    (side, ply, last_move), good = _records(searcher, empties), searcher.good_moves
    return load_cells(good, side), load_cells(good, ply), load_cells(good, last_move)


@inline
def note_success(searcher: Record, empties: int, moves: Cells, move: Cells) -> None:
    for record in _records(searcher, empties):
        store(searcher.good_moves, record, load_cells(searcher.good_moves, record) & ~moves | move)
