"""Checking what a store holds, so that a damaged value cannot change the standings."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from fourply.arena.game import FOUR_IN_A_ROW, FULL_BOARD, Game
from fourply.arena.tournaments.schedule import Slot, round_plan
from fourply.arena.tournaments.settings import board_settings
from fourply.game.board import Board
from fourply.game.geometry import STANDARD, Geometry, geometry_of
from fourply.support.errors import InputError, whole_number
from fourply.workers.faults import FaultReason

_FORFEITS = tuple(FaultReason)


def check_entry(name: object, digest: object, error: object) -> None:
    _require(isinstance(name, str) and isinstance(error, str), "Its name or error is not text.")
    _require(re.fullmatch("[0-9a-f]{64}", str(digest)), "Its digest is not 64 hex digits.")


def checked_event(rows: Sequence[Sequence[Any]]) -> tuple[dict[str, Any], list[str]]:
    """The settings and the openings. `admit` compares each setting with the command's."""
    _require(len(rows) == 1, f"It has {len(rows)} rows, and should have one.")
    try:
        settings, openings = map(json.loads, rows[0])
    except (ValueError, TypeError, RecursionError):
        raise InputError("Its settings or openings are not JSON.") from None
    _require(isinstance(settings, dict), "Its settings are not a JSON object.")
    _require(type(settings.get("seed")) is int, "Its seed is not a whole number.")
    _require(isinstance(openings, list) and openings, "It has no list of openings.")
    whole_number(settings.get("pairs"), "Its number of pairs", 1)
    whole_number(settings.get("swiss") or 1, "Its number of Swiss rounds", 1)
    settings = board_settings(STANDARD) | settings  # version 1 knew no other board
    for moves in openings:
        opening = replayed(moves, _geometry_in(settings))
        _require(not opening.is_over, f"The opening {moves} is a finished game.")
    return settings, openings


class GameCheck:
    """Raises InputError for a game that this event cannot have played."""

    def __init__(
        self, settings: Mapping[str, Any], openings: Sequence[str], players: Collection[str]
    ) -> None:
        self._settings, self._players = settings, players
        self._geometry = _geometry_in(settings)
        self._openings = [replayed(moves, self._geometry) for moves in openings]
        self._starts: dict[Slot, Board] = {}

    def __call__(self, slot: Slot, game: Game) -> None:
        opening, board = self._opening_of(slot), replayed(game.moves, self._geometry)
        _require(
            board.moves[: opening.ply] == opening.moves, "Its moves start from another opening."
        )
        _require(isinstance(game.detail, str), "Its detail is not text.")
        stated = f"The result {game.result!r:.20} by {game.reason!r:.30} does not fit its moves."
        if board.is_over:
            ending = (board.winner, FOUR_IN_A_ROW) if board.winner else ("draw", FULL_BOARD)
            _require((game.result, game.reason) == ending, stated)
        else:
            # Either side can fail to start. After that, only the side to move can forfeit.
            loser_fits = board.ply == opening.ply or game.result != board.to_move
            _require(game.result in ("X", "O") and game.reason in _FORFEITS and loser_fits, stated)

    def _opening_of(self, slot: Slot) -> Board:
        for name in (slot.x, slot.o):
            _require(name in self._players, f"{name!r:.60} is not an entry that plays.")
        whole_number(slot.round, "Its round", 1, self._settings.get("swiss") or 1)
        if slot not in self._starts and slot.x != slot.o:
            pairs, seed = self._settings["pairs"], self._settings["seed"]
            plan = round_plan(slot.round, [(slot.x, slot.o)], pairs, self._openings, seed)
            self._starts |= {Slot(slot.round, g.x, g.o, g.number): g.opening for g in plan}
        _require(slot in self._starts, "The event has no such game.")
        return self._starts[slot]


def _geometry_in(settings: Mapping[str, Any]) -> Geometry:
    return geometry_of(settings["width"], settings["height"], settings["connect"])


def replayed(moves: Any, geometry: Geometry) -> Board:
    """The board of a stored `move_string`."""
    _require(isinstance(moves, str), f"{moves!r:.60} is not a move string.")
    words = moves.split(",") if moves and geometry.width > 9 else moves
    columns = [int(word) if re.fullmatch("[0-9]{1,2}", word) else word for word in words]
    return Board(columns, **board_settings(geometry))


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InputError(otherwise)
