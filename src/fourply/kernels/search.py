"""The engine's search: negamax with principal variations and iterative deepening.

Values are for the side to move, and equal plain minimax's at the same depth: every short cut here
is exact. No position that reaches these functions has been won already. Once `search.aborted` is
set, returned values mean nothing and nothing more is stored.
"""

from __future__ import annotations

import numba
import numpy as np
from numba import float64, int64, void

from fourply.heuristics.values import WIN
from fourply.kernels.jit import inline, kernel
from fourply.kernels.lanes import lowest_index, popcount
from fourply.kernels.memory import array_at
from fourply.kernels.records import NO_COLUMN, SEARCH, SEGMENT, Record
from fourply.kernels.stopping import is_time_to_stop, stop_at

from .bitboard import playable_cells, safe_moves, threats
from .evaluation import evaluate
from .search_state import holds, next_column, rank_moves, remember, table_entry
from .shape import CELLS, Cells, cells_from, load_cells, shape_of

_search = numba.from_dtype(SEARCH)


@inline
def _visit(search: Record) -> bool:
    """Count a node, unless it is time to stop."""
    if search.may_stop and is_time_to_stop(search):
        search.aborted = True
        return False
    search.nodes += 1
    return True


@kernel(float64(_search, CELLS, CELLS, int64))
def _leaf_value(search: Record, mover: Cells, filled: Cells, ply: int) -> float:
    search.leaves += 1
    if ply == search.cells:
        return 0.0
    program = array_at(search.program_address, search.program_length, SEGMENT)
    return evaluate(search, program, mover, filled, ply)


@inline
def _win_in(plies: int, ply: int) -> float:
    return float(WIN - (ply + plies))


@kernel(float64(_search, CELLS, CELLS, int64, int64, float64, float64))
def _bound(
    search: Record, mover: Cells, filled: Cells, ply: int, depth: int, alpha: float, beta: float
) -> float:
    """Test the value against a window with no float inside it.

    Returns `r` with `r >= beta` and `value >= r`, or else with `r <= alpha` and `value <= r`.
    """
    if not _visit(search):
        return 0.0
    if depth == 0 or ply == search.cells:
        return _leaf_value(search, mover, filled, ply)

    shape = shape_of(search)
    empty, opponent = shape.board & ~filled, mover ^ filled
    moves = playable_cells(filled, shape)
    if moves & threats(mover, empty, shape):
        search.leaves += 1
        return _win_in(1, ply)
    if alpha >= _win_in(3, ply):
        return _win_in(3, ply)
    if depth >= 2:  # deep enough for minimax to see the reply that punishes an unsafe move
        moves = safe_moves(moves, threats(opponent, empty, shape))
        if not moves:
            search.leaves += 1
            return -_win_in(2, ply)

    entry, remembered = table_entry(search, mover, filled), NO_COLUMN
    lower, upper = -np.inf, np.inf
    if holds(search, entry, mover, filled):
        remembered = entry.column
        if entry.depth == depth:
            lower, upper = float(entry.lower), float(entry.upper)
            if lower >= beta:
                return lower
            if upper <= alpha:
                return upper

    rank_moves(search, mover, filled, ply, depth, moves, remembered)
    best = -np.inf
    for _ in range(popcount(moves)):
        column = next_column(search, ply)
        move = moves & load_cells(search.column_masks, column)
        value = -_bound(search, opponent, filled | move, ply + 1, depth - 1, -beta, -alpha)
        if search.aborted:
            return 0.0
        if value >= beta:
            search.history[ply & 1, lowest_index(move)] += depth * depth
            remember(search, mover, filled, depth, value, upper, column)
            return value
        best = max(best, value)
    remember(search, mover, filled, depth, lower, best, remembered)
    return best


@inline
def _extend_line(search: Record, ply: int, column: int) -> None:
    """The best line from here is `column`, then the line just found one ply down."""
    search.lines[ply, ply] = column
    for later in range(ply + 1, search.cells + 1):
        search.lines[ply, later] = search.lines[ply + 1, later]


@kernel(float64(_search, CELLS, CELLS, int64, int64))
def _exact(search: Record, mover: Cells, filled: Cells, ply: int, depth: int) -> float:
    """The minimax value, with its line in `search.lines[ply]`. Ties go to the preferred column."""
    search.lines[ply, ply] = NO_COLUMN
    if not _visit(search):
        return 0.0
    if depth == 0 or ply == search.cells:
        return _leaf_value(search, mover, filled, ply)

    shape = shape_of(search)
    moves = playable_cells(filled, shape)
    wins = moves & threats(mover, shape.board & ~filled, shape)
    for column in range(shape.width):
        if wins & load_cells(search.column_masks, column):
            search.leaves += 1
            search.lines[ply, ply], search.lines[ply, ply + 1] = column, NO_COLUMN
            return _win_in(1, ply)

    entry = table_entry(search, mover, filled)
    remembered = entry.column if holds(search, entry, mover, filled) else NO_COLUMN
    rank_moves(search, mover, filled, ply, depth, moves, remembered)
    best, best_column, opponent = -np.inf, NO_COLUMN, mover ^ filled
    for _ in range(popcount(moves)):
        column = next_column(search, ply)
        after = filled | (moves & load_cells(search.column_masks, column))
        if best_column != NO_COLUMN:
            needed = best if column < best_column else np.nextafter(best, np.inf)
            short = np.nextafter(needed, -np.inf)
            if -_bound(search, opponent, after, ply + 1, depth - 1, -needed, -short) < needed:
                continue
        best, best_column = -_exact(search, opponent, after, ply + 1, depth - 1), column
        _extend_line(search, ply, column)
    if not search.aborted:
        remember(search, mover, filled, depth, best, best, best_column)
    return best


@kernel(void(*[int64] * 8))
def deepen(
    address: int,
    mover_low: int,
    mover_high: int,
    filled_low: int,
    filled_high: int,
    max_depth: int,
    step: int,
    node_limit: int,
) -> None:
    """Search `step` plies deeper each time, and keep the last result that finished.

    The first always does.
    """
    search = array_at(address, 1, SEARCH)[0]
    mover, filled = cells_from(mover_low, mover_high), cells_from(filled_low, filled_high)
    ply = popcount(filled)
    search.generation += 1
    search.nodes = search.leaves = search.aborted = 0
    stop_at(search, node_limit)
    search.history[:] = 0
    for depth in range(1 + (max_depth - 1) % step, max_depth + 1, step):
        search.may_stop = depth > step
        value = _exact(search, mover, filled, ply, depth)
        if search.aborted:
            return
        search.best_value, search.depth = value, depth
        for later in range(ply, search.cells + 1):
            search.best_line[later - ply] = search.lines[ply, later]
        if abs(value) > WIN / 2:
            return  # the quickest forced win is in sight, so no deeper search can differ
