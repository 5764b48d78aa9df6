"""The positions after each move, one a lane, and what is certain of them unsearched."""

from __future__ import annotations

from typing import NamedTuple

from fourply.kernels.formulas import formula
from fourply.kernels.jit import inline
from fourply.kernels.lanes import Lanes, any_lane, largest, lowest, popcount, where

from ..bitboard import (
    column_of,
    has_line,
    line_starts,
    playable_cells,
    safe_moves,
    slanting_steps,
    threats,
    up_to_lowest,
)
from ..shape import Cells, Shape
from .table import NO_LOWER_BOUND


class Children(NamedTuple):
    """ "Own" is the side that has just moved. A lane whose `move` is 0 holds nothing of use."""

    move: Lanes
    own: Lanes
    opposing: Cells
    empty: Lanes
    playable: Lanes
    threats: Lanes
    clear_threats: Lanes  # those with no opposing threat below
    replies: Lanes  # the opponent's safe moves


@formula
def children_of(
    mover: Cells, filled: Cells, opposing_threats: Cells, move: Lanes, shape: Shape
) -> Children:
    own, empty = mover | move, shape.board & ~filled & ~move
    playable = playable_cells(filled, shape) ^ (move | move << 1) & shape.board
    made = threats(own, empty, shape)
    # A move that fills an opposing threat is forced, and forced moves never come here.
    clear = made & up_to_lowest(opposing_threats, shape)
    replies = safe_moves(playable, made)
    return Children(move, own, mover ^ filled, empty, playable, made, clear, replies)


@formula
def _lines_in(cells: Lanes, shape: Shape) -> tuple[Lanes, Lanes]:
    """The first cells of the straight lines, and of the slanting ones."""
    rising, falling = (line_starts(cells, step) for step in slanting_steps(shape))
    return line_starts(cells, 1) | line_starts(cells, shape.stride), rising | falling


@inline
def follow_up(children: Children, empties: int, shape: Shape) -> tuple[int, tuple[Lanes, Lanes]]:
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

    Returns the best such score of any lane, and the lines that the opponent is left with: the
    fewer, the nearer a proof.
    """
    unplayable = children.empty & ~children.playable
    claimed, has_answers = unplayable & shape.last_rows, children.move
    if empties & 1:
        chosen = lowest(children.clear_threats & unplayable & ~shape.last_rows)
        claimed ^= unplayable & column_of(chosen, shape)
        has_answers = where(children.move, chosen, 0)
    in_reach = children.empty & up_to_lowest(children.threats & claimed, shape)
    lines = _lines_in(children.opposing | (in_reach & ~claimed), shape)
    proved = where(lines[0] | lines[1], 0, has_answers)
    if not any_lane(proved):
        return NO_LOWER_BOUND, lines
    win = 1 + (popcount(children.empty & ~in_reach) >> 1)
    score = where(has_line(children.own | claimed, shape), win, 0)
    return largest(where(proved, score, NO_LOWER_BOUND)), lines
