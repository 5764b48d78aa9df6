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
from fourply.kernels.bitboard import safe_moves, threats
from fourply.kernels.evaluation import evaluate
from fourply.kernels.jit import inline, kernel
from fourply.kernels.lanes import popcount
from fourply.kernels.memory import array_at
from fourply.kernels.records import NO_COLUMN, SEARCH, SEGMENT, Record
from fourply.kernels.search_state import holds, next_column, rank_moves, remember, table_entry
from fourply.kernels.stopping import is_time_to_stop, stop_at

_search = numba.from_dtype(SEARCH)


@inline
def _visit(search: Record) -> bool:
    """Count a node, unless it is time to stop."""
    if search.may_stop and is_time_to_stop(search):
        search.aborted = True
        return False
    search.nodes += 1
    return True


@kernel(float64(_search, int64, int64, int64))
def _leaf_value(search: Record, mover: int, filled: int, ply: int) -> float:
    search.leaves += 1
    if ply == search.cells:
        return 0.0
    program = array_at(search.program_address, search.program_length, SEGMENT)
    return evaluate(search, program, mover, filled, ply)


@inline
def _win_in(plies: int, ply: int) -> float:
    return float(WIN - (ply + plies))


@kernel(float64(_search, int64, int64, int64, int64, float64, float64))
def _bound(
    search: Record, mover: int, filled: int, ply: int, depth: int, alpha: float, beta: float
) -> float:
    """Test the value against a window with no float inside it.

    Returns `r` with `r >= beta` and `value >= r`, or else with `r <= alpha` and `value <= r`.
    """
    if not _visit(search):
        return 0.0
    if depth == 0 or ply == search.cells:
        return _leaf_value(search, mover, filled, ply)

    empty, opponent = search.board & ~filled, mover ^ filled
    moves = (filled + search.bottom) & search.board
    if moves & threats(mover, empty, search.stride):
        search.leaves += 1
        return _win_in(1, ply)
    if alpha >= _win_in(3, ply):
        return _win_in(3, ply)
    if depth >= 2:  # deep enough for minimax to see the reply that punishes an unsafe move
        moves = safe_moves(moves, threats(opponent, empty, search.stride))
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
        move = moves & search.column_masks[column]
        value = -_bound(search, opponent, filled | move, ply + 1, depth - 1, -beta, -alpha)
        if search.aborted:
            return 0.0
        if value >= beta:
            search.history[ply & 1, popcount(move - 1)] += depth * depth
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


@kernel(float64(_search, int64, int64, int64, int64))
def _exact(search: Record, mover: int, filled: int, ply: int, depth: int) -> float:
    """The minimax value, with its line in `search.lines[ply]`. Ties go to the preferred column."""
    search.lines[ply, ply] = NO_COLUMN
    if not _visit(search):
        return 0.0
    if depth == 0 or ply == search.cells:
        return _leaf_value(search, mover, filled, ply)

    moves = (filled + search.bottom) & search.board
    wins = moves & threats(mover, search.board & ~filled, search.stride)
    for column in range(search.width):
        if wins & search.column_masks[column]:
            search.leaves += 1
            search.lines[ply, ply], search.lines[ply, ply + 1] = column, NO_COLUMN
            return _win_in(1, ply)

    entry = table_entry(search, mover, filled)
    remembered = entry.column if holds(search, entry, mover, filled) else NO_COLUMN
    rank_moves(search, mover, filled, ply, depth, moves, remembered)
    best, best_column, opponent = -np.inf, NO_COLUMN, mover ^ filled
    for _ in range(popcount(moves)):
        column = next_column(search, ply)
        after = filled | (moves & search.column_masks[column])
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


@kernel(void(int64, int64, int64, int64, int64, int64))
def deepen(
    address: int, mover: int, filled: int, ply: int, max_depth: int, node_limit: int
) -> None:
    """Search at depth 1, 2, 3... and keep the last result that finished. The first always does."""
    search = array_at(address, 1, SEARCH)[0]
    search.generation += 1
    search.nodes = search.leaves = search.aborted = 0
    stop_at(search, node_limit)
    search.history[:] = 0
    for depth in range(1, max_depth + 1):
        search.may_stop = depth > 1
        value = _exact(search, mover, filled, ply, depth)
        if search.aborted:
            return
        search.best_value, search.depth = value, depth
        for later in range(ply, search.cells + 1):
            search.best_line[later - ply] = search.lines[ply, later]
        if abs(value) > WIN / 2:
            return  # the quickest forced win is in sight, so no deeper search can differ
