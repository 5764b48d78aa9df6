"""The positions after up to eight moves, one a lane, and what is certain of them unsearched."""

from __future__ import annotations

from typing import NamedTuple

from fourply.kernels.bitboard import (
    column_of,
    count_lines,
    has_line,
    safe_moves_by_lane,
    threats,
    up_to_lowest,
)
from fourply.kernels.jit import inline
from fourply.kernels.lanes import Lanes, popcount, spread, where
from fourply.kernels.records import Record
from fourply.kernels.solver.table import NO_LOWER_BOUND


class Children(NamedTuple):
    """ "Own" is the side that has just moved. A lane whose `move` is 0 holds nothing of use."""

    move: Lanes
    own: Lanes
    opposing: int
    empty: Lanes
    playable: Lanes
    threats: Lanes
    clear_threats: Lanes  # those with no opposing threat below
    replies: Lanes  # the opponent's safe moves


@inline
def children_of(
    searcher: Record, mover: int, filled: int, opposing_threats: int, move: Lanes
) -> Children:
    board, bottom = searcher.board, searcher.bottom
    own, empty = mover | move, board & ~(filled | move)
    playable = ((filled | move) + bottom) & board
    made = threats(own, empty, searcher.stride)
    # A move that fills an opposing threat is forced, and forced moves never come here.
    clear = made & up_to_lowest(opposing_threats, board, bottom)
    replies = safe_moves_by_lane(playable, made)
    return Children(move, own, mover ^ filled, empty, playable, made, clear, replies)


@inline
def follow_up(searcher: Record, children: Children, empties: int) -> tuple[Lanes, Lanes]:
    """A score that the side which has just moved is sure of, if it answers every move as follows.

    Pair each column's empty cells from the top down. When the opponent takes a pair's lower cell,
    take the upper one: so the upper cells are *claimed*. A column with an odd number of empty cells
    has its playable one left over. When the opponent takes one of those, take another.

    - With `empties` even, the leftover cells are even in number, so there is always an answer.
    - With `empties` odd, it takes a threat that is not playable and is a lower cell. Pair its
      column from the threat down instead, which claims it. That leaves out an odd number of cells
      above it, so again there is always an answer, until the threat is taken and wins.

    The game ends on reaching any claimed threat, so the cells above one are never played. Give the
    opponent every other unclaimed cell, which is more than it can get. If even so it has no line,
    it cannot win. If the claimed cells also complete a line, that line is made at the latest with
    the last cell that can be played, which is worth 1 and half the number that cannot.

    Also returns how many lines the opponent is left with: the fewer, the nearer a proof.
    """
    board, bottom, stride = searcher.board, searcher.bottom, searcher.stride
    claimed_rows, has_answers = spread(searcher.last_rows), children.move
    if empties & 1:
        lower_threats = children.clear_threats & ~children.playable & ~searcher.last_rows
        chosen = lower_threats & (0 - lower_threats)
        claimed_rows ^= column_of(chosen, board, bottom, stride)
        has_answers = where(children.move, chosen, 0)
    claimed = claimed_rows & children.empty & ~children.playable
    in_reach = children.empty & up_to_lowest(children.threats & claimed, board, bottom)
    opposing_lines = count_lines(children.opposing | (in_reach & ~claimed), stride)
    win = 1 + (popcount(children.empty & ~in_reach) >> 1)
    score = where(has_line(children.own | claimed, stride), win, 0)
    proved = where(opposing_lines, 0, has_answers)
    return where(proved, score, NO_LOWER_BOUND), opposing_lines
