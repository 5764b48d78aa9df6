"""An event as one HTML page. The standings are markup, and report.js draws the rest on demand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isfinite

from fourply.arena.game import Game
from fourply.arena.statistics.ratings import Standing
from fourply.arena.tournaments.settings import board_settings
from fourply.game.geometry import STANDARD, Geometry
from fourply.render.page import filled
from fourply.render.words import printable


def html_report(
    title: str,
    standings: Sequence[Standing],
    games: Sequence[Game],
    broken: Mapping[str, str] | None = None,
    geometry: Geometry = STANDARD,
) -> str:
    """The page, with entries in the order given. `broken` has the errors of those left out."""
    ends = [end for row in standings for end in row.interval if isfinite(end)]
    return filled(
        "arena/tournaments/reports/report.html",
        title=title,
        standings=standings,
        broken=broken or {},
        lowest=min([-1, *ends]),
        highest=max([1, *ends]),
        board=str(geometry),
        data=_data(standings, games) | board_settings(geometry),
    )


def _data(standings: Sequence[Standing], games: Sequence[Game]) -> dict[str, object]:
    """Each name and each ending is stored once: a broken entry repeats its traceback every game."""
    entries = {row.name: index for index, row in enumerate(standings)}
    endings: dict[tuple[str, str, bool], int] = {}
    rows = []
    for game in games:
        ending = game.reason, game.detail, game.forfeited_by is not None
        number = endings.setdefault(ending, len(endings))
        rows.append((entries[game.x], entries[game.o], game.moves, game.x_points, number))
    return {
        "names": [printable(name) for name in entries],
        "endings": [
            {"reason": printable(reason), "detail": printable(detail), "forfeit": forfeit}
            for reason, detail, forfeit in endings
        ],
        "games": rows,
    }
