"""An event's standings and games as CSV."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import isfinite

from fourply.arena.game import Game
from fourply.arena.statistics.ratings import Standing
from fourply.arena.tournaments.settings import board_settings
from fourply.game.geometry import STANDARD, Geometry
from fourply.render.spreadsheet import csv_text, text_cell


def standings_csv(standings: Iterable[Standing]) -> str:
    headings = "name", "points", "games", "forfeits", "rating", "low", "high"
    rows = (
        (
            *(text_cell(row.name), row.points, row.games, row.forfeits, row.rating),
            *(end if isfinite(end) else "" for end in row.interval),
        )
        for row in standings
    )
    return csv_text(headings, rows)


def key_csv(aliases: Mapping[str, str]) -> str:
    rows = ((text_cell(name), text_cell(alias)) for name, alias in aliases.items())
    return csv_text(("name", "alias"), rows)


def games_csv(games: Iterable[Game], geometry: Geometry = STANDARD) -> str:
    def spaced(moves: str) -> str:  # or a spreadsheet would round them as one long number
        return " ".join(moves.split(",") if geometry.width > 9 else moves)

    board = {} if geometry is STANDARD else board_settings(geometry)
    rows = (
        (text_cell(g.x), text_cell(g.o), spaced(g.moves), g.result, g.reason, *board.values())
        for g in games
    )
    return csv_text(("x", "o", "moves", "result", "reason", *board), rows)
