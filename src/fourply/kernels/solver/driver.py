"""Closing in on a score with a series of yes-or-no proofs."""

from __future__ import annotations

from numba import int64

from fourply.kernels.jit import inline, kernel
from fourply.kernels.lanes import popcount
from fourply.kernels.memory import array_at
from fourply.kernels.solver.searcher import SEARCHER, UNFINISHED
from fourply.kernels.stopping import stop_at

from ..bitboard import playable_cells, safe_moves, threats
from ..shape import cells_from, shape_of
from .prove import prove, win_score


@inline
def _next_target(lower: int, upper: int, empties: int) -> int:
    """Work in from the extremes while that is cheap, and then out from zero.

    A far target asks about a quick win, so its search is shallow: it finds one at once if there is
    one, and wastes little if not. Most other positions are near a draw. In the opening, where the
    whole search is long, more of these proofs are worth the risk.
    """
    far = max(empties // 4, min(empties // 3, 8))
    if upper > far and upper >= -lower:
        return max(upper - 1, lower + 1, far + 1)
    if lower < -far:
        return min(lower + 2, upper, -far)
    if lower >= 0:
        return lower + 1
    return upper if upper <= 0 else 1 - (empties & 1)


@kernel(int64(*[int64] * 8))
def solve(
    address: int,
    mover_low: int,
    mover_high: int,
    filled_low: int,
    filled_high: int,
    least: int,
    most: int,
    node_budget: int,
) -> int:
    """The score of a position that nobody has won, clamped between `least` and `most`.

    Returns `UNFINISHED` if it is stopped or runs out of nodes. What it proved stays in the table.
    """
    searcher = array_at(address, 1, SEARCHER)[0]
    searcher.unwind_to = 0
    stop_at(searcher, searcher.nodes + node_budget + 1)
    shape = shape_of(searcher)
    mover, filled = cells_from(mover_low, mover_high), cells_from(filled_low, filled_high)
    empty, playable = shape.board & ~filled, playable_cells(filled, shape)
    empties = popcount(empty)
    searcher.root_empties, searcher.next_look_back = empties, 0
    opposing_threats = threats(mover ^ filled, empty, shape)
    moves = safe_moves(playable, opposing_threats)
    if playable & threats(mover, empty, shape):
        lower = upper = win_score(empties)
    elif not moves:
        lower = upper = -win_score(empties - 1)
    else:
        lower, upper = min(0, -win_score(empties - 3)), max(0, win_score(empties - 2))
    while max(lower, least) < min(upper, most):
        target = _next_target(max(lower, least), min(upper, most), empties)
        bound = prove(searcher, mover, filled, opposing_threats, moves, empties, target)
        if searcher.unwind_to:
            return UNFINISHED
        if bound >= target:
            lower = bound
        else:
            upper = bound
    return min(max(lower, least), most)
