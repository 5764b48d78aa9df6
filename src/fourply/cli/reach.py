"""Warnings, given before the wait, that the solver may never finish."""

from __future__ import annotations

from collections.abc import Iterable

from fourply.cli.output import note
from fourply.engine.scores import may_be_out_of_reach
from fourply.game.board import Board
from fourply.game.geometry import Geometry
from fourply.players.spec import PlayerSpec


def warn_if_early(geometry: Geometry, stones: int, advice: str) -> bool:
    """Returns whether there was a warning."""
    if is_early := may_be_out_of_reach(geometry, stones):
        note(
            f"With {geometry.size - stones} empty cells, a position may be out of reach of the "
            f"solver unless one side wins soon. {advice}"
        )
    return is_early


def warn_of_perfect(
    players: Iterable[PlayerSpec], geometry: Geometry, starts: Iterable[Board]
) -> None:
    if any(player.traits.is_exact for player in players):
        advice = "perfect gives up a game that it cannot solve in time, and level-10 plays on."
        warn_if_early(geometry, min((board.ply for board in starts), default=0), advice)
