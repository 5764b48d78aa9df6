"""Which move to try first. Nothing here can change a score, only the time that it takes."""

from __future__ import annotations

from fourply.kernels.bitboard import count_lines, line_starts
from fourply.kernels.jit import inline
from fourply.kernels.lanes import Lanes, load, popcount
from fourply.kernels.records import Record
from fourply.kernels.solver.children import Children
from fourply.kernels.solver.searcher import ORDERING_FEATURES


@inline
def context(empties: int, target: int) -> int:
    """Weights differ by stage, by side, and by whether the mover needs a win."""
    return 2 * empties + (target > 0)


@inline
def _half_made_lines(own: Lanes, room: Lanes, step: int) -> Lanes:
    """How many lines in one direction lie within `room` and hold two own stones or more."""
    both, either = own & (own >> step), own | (own >> step)
    two_or_more = both | (both >> 2 * step) | (either & (either >> 2 * step))
    return popcount(line_starts(room, step) & two_or_more)


@inline
def rank_children(
    searcher: Record,
    children: Children,
    opposing_threats: int,
    opposing_lines: Lanes,
    empties: int,
    target: int,
    first_column: int,
) -> Lanes:
    """A different positive rank for each lane, with the lane's number in its low three bits."""
    move, own, made, clear = children.move, children.own, children.threats, children.clear_threats
    stride, room = searcher.stride, own | children.empty
    own_rows = searcher.last_rows if empties & 1 else ~searcher.last_rows
    # In the order of engine/ordering_weights.toml, which says what each one is.
    features = (
        popcount(made),
        popcount(clear),
        popcount(clear & own_rows & ~children.playable),
        popcount(made & children.playable),
        popcount(made & (move << 1)),
        popcount(made & (made >> 1)),
        popcount(children.replies),
        opposing_lines,
        popcount(move & own_rows),
        _half_made_lines(own, room, stride),
        _half_made_lines(own, room, stride + 1) + _half_made_lines(own, room, stride - 1),
        _half_made_lines(own, room, 1),
        count_lines(children.opposing | children.empty, stride),
        popcount(move & ((searcher.board + searcher.bottom) >> 1)),
        popcount(move & (clear >> 2)),
        popcount(move & (opposing_threats >> 2)),
    )
    weights = searcher.weights[context(empties, target)]
    ranks = load(searcher.column_ranks[context(empties, target)], first_column)
    for index in range(ORDERING_FEATURES):
        ranks += features[index] * weights[index]
    return ranks
