"""Replays of Kaggle's Game Arena, which runs OpenSpiel's game."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fourply.formats.fields import with_rules
from fourply.formats.forms import Form, Hints, Reading, quoted
from fourply.formats.moves import read_moves
from fourply.formats.replays import FORFEITS, forfeited
from fourply.support.errors import InputError

_GAME = re.compile(r"connect_four(?:_proxy)?\(([^()]*+)\)")
_ADVICE = "Is this a whole Game Arena replay?"


def is_game_arena(replay: dict[str, Any]) -> bool:
    signs = _at(replay, "info", "actionHistory"), _at(replay, "steps", 0, 0, "action", "submission")
    return str(replay.get("name")).startswith("open_spiel") or signs != (None, None)


def parameters_in(game: object) -> dict[str, str]:
    """Those of a game as OpenSpiel names it: `connect_four(rows=7,columns=8)`."""
    named = _GAME.search(str(game))
    return dict(pair.partition("=")[::2] for pair in named[1].split(",")) if named else {}


def read_game_arena(
    replay: dict[str, Any], hints: Hints, read_state: Callable[[Any, Hints], Reading]
) -> Reading:
    """The steps lack an opening that the Arena chose, so its own list of actions comes first."""
    game = _at(replay, "configuration", "openSpielGameName") or replay.get("name", "connect_four")
    if not str(game).removesuffix("_proxy").endswith("connect_four"):
        raise InputError(f"This replay is of {quoted(game)}, not of Connect Four.")
    for rules in (  # each overrides the one before
        _at(replay, "configuration", "openSpielGameString"),
        _at(replay, "configuration", "openSpielGameParameters"),
        _at(replay, "info", "openSpielGameStringResolved"),
    ):
        hints, _ = with_rules(rules if isinstance(rules, dict) else parameters_in(rules), hints)
    steps = replay["steps"] if isinstance(replay.get("steps"), list) else []
    actions = _at(replay, "info", "actionHistory")
    if not isinstance(actions, list):
        played = (_at(step, side, "action") for step in steps for side in (0, 1))
        actions = [action.get("submission") for action in played if _at(action, "actionString")]
        if not actions:
            raise InputError(f'The replay has no "actionHistory". {_ADVICE}')
    moves = ",".join(map(str, actions))
    reading = read_moves(moves, replace(hints, zero_based=True), Form.KAGGLE_REPLAY)
    board, state = reading.board, _at(steps, -1, 0, "observation", "observationString")
    if state and read_state({"observationString": state}, Hints(*_rules(hints))).board != board:
        raise InputError(f"The replay's last board is not the one that its moves make. {_ADVICE}")
    mover = _at(steps, -1, board.ply % 2)
    status = str(_at(mover, "status"))
    if status == "DONE" and _at(mover, "reward") == -1:  # how the Arena records an illegal move
        status = "INVALID"
    return forfeited(board, status) if status in FORFEITS and not board.is_over else reading


def _rules(hints: Hints) -> tuple[int, int, int]:
    return hints.width, hints.height, hints.connect


def _at(value: Any, *path: str | int) -> Any:
    """What lies at that path, or None."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
