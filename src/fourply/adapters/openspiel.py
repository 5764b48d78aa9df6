"""OpenSpiel's `connect_four`: bots and states. Its actions count from 0."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from fourply.adapters.choosing import chooser
from fourply.formats.boards.grids import board_from_rows
from fourply.game.board import Board, require_board
from fourply.game.player import Player
from fourply.support.errors import FourplyError, InputError

__all__ = ["board_of", "bot", "state_of"]

_GAME = "connect_four"
_CELLS = {".": None, "x": Player.X, "o": Player.O}


def bot(player: str, *, seed: int | None = None) -> Any:
    """A player spec as a `pyspiel.Bot`. It plays either side, on the board that it is shown."""
    return _bot_class()(chooser(player, seed))


def board_of(state: Any) -> Board:
    """The board of a state, with its moves. One set up from a diagram gets a legal order."""
    game = state.get_game() if hasattr(state, "get_game") else None
    if game is None or game.get_type().short_name != _GAME:
        raise InputError(f"Expected a state of OpenSpiel's {_GAME}, not {game or state!r:.60}.")
    rules = game.get_parameters()
    rows = [[_CELLS[cell] for cell in line] for line in str(state).split()]
    moves = [action + 1 for action in state.history()]
    if len(moves) != sum(cell is not None for row in rows for cell in row):
        return board_from_rows(rows, connect=rules["x_in_row"])
    return Board(moves, width=rules["columns"], height=rules["rows"], connect=rules["x_in_row"])


def state_of(board: Board) -> Any:
    """A new state with the board's rules and moves."""
    rules = {"rows": require_board(board).height, "columns": board.width, "x_in_row": board.connect}
    state = _pyspiel().load_game(_GAME, rules).new_initial_state()
    for move in board.moves:
        state.apply_action(move - 1)
    return state


def _pyspiel() -> Any:
    try:
        return import_module("pyspiel")
    except ImportError as error:
        raise FourplyError("This needs open-spiel: run `pip install open-spiel`.") from error


@cache
def _bot_class() -> Any:
    """Made on first use, because its base class is OpenSpiel's."""
    base = _pyspiel().Bot

    class FourplyBot(base):  # type: ignore[misc, valid-type]
        def __init__(self, choose: Callable[[Board], int]) -> None:
            base.__init__(self)
            self._choose = choose

        def step(self, state: Any) -> int:
            return self._choose(board_of(state))

        # Each step reads the whole state, so the bot has nothing to keep up to date.

        def restart_at(self, state: Any) -> None:
            pass

        def provides_force_action(self) -> bool:
            return True

        def force_action(self, state: Any, action: int) -> None:
            pass

    return FourplyBot
