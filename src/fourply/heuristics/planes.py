"""The sets of cells that features are written over, as one player sees the board."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from fourply.game.board import Board, stones_of
from fourply.game.geometry import Geometry
from fourply.game.player import Player


class Plane(IntEnum):
    """An index into what `stone_planes` and then `threat_planes` return.

    A *waiting* threat is not playable and has no opposing threat below it. Whoever runs out of
    other moves must play under it. When the board fills, a player tends to get its own rows.
    """

    OWN = 0
    OPPOSING = 1
    EMPTY = 2
    PLAYABLE = 3
    TURN = 4  # every cell for the side to move, and none for the other
    OPEN = 5  # own or empty

    THREAT = 6  # empty cells that would complete a line
    PLAYABLE_THREAT = 7
    WINNING_MOVE = 8  # playable threats of the side to move
    STACKED_THREAT = 9  # threats directly under another
    COVERED_THREAT = 10  # threats somewhere above an opposing one
    CLEAR_THREAT = 11  # the other threats
    UNDER_THREAT = 12  # playable cells directly under a threat
    # Each of these five is one cell at most, since a second such threat adds little.
    OWN_ROW_THREAT = 13  # a waiting threat on an own row
    UNANSWERED_THREAT = 14  # the same, if the opponent has none
    OFF_ROW_THREAT = 15  # a waiting threat on an opposing row
    COUNTER_THREAT = 16  # the same, if the opponent has a waiting threat on its own row
    SECOND_OFF_ROW_THREAT = 17  # where two columns' lowest threats are such
    LIVE = 18  # open cells, but for empty ones above an unplayable opposing threat on its own row
    EXPECTED = 19  # live cells that are own stones, playable, or on own rows
    BUILDER = 20  # empty cells of lines that are two stones short
    PLAYABLE_BUILDER = 21
    UNDERCUT_BUILDER = 22  # builders directly above an opposing one


FIRST_THREAT_PLANE = Plane.THREAT


# The engine compiles the next two functions as they stand, and fitting runs them on arrays. So they
# use nothing but bit arithmetic, and call nothing.


def stone_planes(own: int, opposing: int, turn: int, board: int, bottom: int) -> tuple[int, ...]:
    filled = own | opposing
    return own, opposing, board & ~filled, (filled + bottom) & board, turn, board & ~opposing


def threat_planes(
    stones: Sequence[int],
    threats: int,
    opposing_threats: int,
    builders: int,
    opposing_builders: int,
    own_rows: int,
    board: int,
    bottom: int,
) -> tuple[int, ...]:
    def up_to_lowest(cells: int) -> int:
        # Subtracting 1 from a column flips its bits up to the lowest one set. The spare bit stands
        # in where there is none, and stops the borrow.
        barriers = cells | (board + bottom)
        return barriers ^ (barriers - bottom)

    def one_of(cells: int) -> int:
        return cells & (0 - cells)

    own, _, empty, playable, turn, _ = stones
    clear = threats & up_to_lowest(opposing_threats)
    on_own_rows, off_rows = clear & ~playable & own_rows, clear & ~playable & ~own_rows
    lowest_off_rows = off_rows & up_to_lowest(threats)
    barriers = opposing_threats & ~playable & ~own_rows
    if_answered = 0 - ((barriers & up_to_lowest(threats) != 0) & 1)  # every cell or none
    live = empty & up_to_lowest(barriers)
    return (
        threats,
        threats & playable,
        threats & playable & turn,
        threats & (threats >> 1),
        threats & ~clear,
        clear,
        playable & (threats >> 1),
        one_of(on_own_rows),
        one_of(on_own_rows) & ~if_answered,
        one_of(off_rows),
        one_of(off_rows) & if_answered,
        one_of(lowest_off_rows ^ one_of(lowest_off_rows)),
        own | live,
        own | (live & (own_rows | playable)),
        builders,
        builders & playable,
        builders & (opposing_builders << 1),
    )


def planes_of(board: Board, *, with_threats: bool = True) -> list[tuple[int, ...]]:
    """The planes of X and of O."""
    stones = stones_of(board, Player.X), stones_of(board, Player.O)
    x_turn = 0 if board.ply % 2 else board.geometry.board
    return planes_from(board.geometry, stones, x_turn, with_threats=with_threats)


def planes_from(
    geometry: Geometry, stones: Sequence[int], x_turn: int, *, with_threats: bool = True
) -> list[tuple[int, ...]]:
    """The same, from X's and O's stones and X's `TURN` plane."""
    board, bottom, (x, o) = geometry.board, geometry.bottom, stones
    x_planes = stone_planes(x, o, x_turn, board, bottom)
    o_planes = stone_planes(o, x, x_turn ^ board, board, bottom)
    if with_threats:
        threats = geometry.threats(x, x | o), geometry.threats(o, x | o)
        builders = geometry.builders(x, x | o), geometry.builders(o, x | o)
        odd, even = geometry.odd_rows, board ^ geometry.odd_rows
        x_planes += threat_planes(x_planes, *threats, *builders, odd, board, bottom)
        o_planes += threat_planes(o_planes, *threats[::-1], *builders[::-1], even, board, bottom)
    return [x_planes, o_planes]
