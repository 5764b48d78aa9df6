"""The sets of cells that features are written over, as one player sees the board."""

from __future__ import annotations

from enum import IntEnum

from fourply.game.board import Board, stones_of
from fourply.game.player import Player


class Plane(IntEnum):
    """An index into what `stone_planes` and then `threat_planes` return."""

    OWN = 0
    OPPOSING = 1
    EMPTY = 2
    PLAYABLE = 3
    TURN = 4  # every cell for the side to move, and none for the other
    THREAT = 5  # empty cells that would complete a line
    PLAYABLE_THREAT = 6
    WINNING_MOVE = 7  # playable threats of the side to move
    STACKED_THREAT = 8  # threats directly under another
    COVERED_THREAT = 9  # threats somewhere above an opposing one
    CLEAR_THREAT = 10  # the other threats


FIRST_THREAT_PLANE = Plane.THREAT


# The engine compiles these two functions as they stand, so they use nothing but bit arithmetic.


def stone_planes(own: int, opposing: int, turn: int, board: int, bottom: int) -> tuple[int, ...]:
    filled = own | opposing
    return own, opposing, board & ~filled, (filled + bottom) & board, turn


def threat_planes(
    threats: int, opposing_threats: int, playable: int, turn: int, board: int, bottom: int
) -> tuple[int, ...]:
    # Subtracting 1 from a column flips its bits up to the lowest one set. The spare bit stands in
    # where there is no opposing threat, and stops the borrow.
    barriers = opposing_threats | (board + bottom)
    up_to_barrier = barriers ^ (barriers - bottom)
    return (
        threats,
        threats & playable,
        threats & playable & turn,
        threats & (threats >> 1),
        threats & ~up_to_barrier,
        threats & up_to_barrier,
    )


def planes_of(board: Board, *, with_threats: bool = True) -> list[tuple[int, ...]]:
    """The planes of X and of O."""
    geometry = board._geometry
    stones = [stones_of(board, Player.X), stones_of(board, Player.O)]
    threats = [geometry.threats(own, board._filled) for own in stones] if with_threats else []
    sides = []
    for side in (0, 1):
        turn = geometry.board if side == board.ply % 2 else 0
        planes = stone_planes(stones[side], stones[1 - side], turn, geometry.board, geometry.bottom)
        if with_threats:
            playable = planes[Plane.PLAYABLE]
            planes += threat_planes(
                threats[side], threats[1 - side], playable, turn, geometry.board, geometry.bottom
            )
        sides.append(planes)
    return sides
