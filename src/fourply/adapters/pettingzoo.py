"""PettingZoo's Connect Four: policies and observations. Its actions count from 0."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from fourply.adapters.choosing import chooser
from fourply.formats.boards.grids import ImpossiblePositionError, board_from_rows
from fourply.formats.boards.layouts import pettingzoo_planes, rows_from_pettingzoo
from fourply.game.board import Board, require_board
from fourply.game.player import PLAYERS, Player
from fourply.support.errors import InputError

__all__ = ["board_of", "observation_of", "policy"]

_AGENTS = {"player_0": Player.X, "player_1": Player.O, "X": Player.X, "O": Player.O}


def policy(player: str, *, seed: int | None = None) -> Callable[[Any], int | None]:
    """A player spec as a function from the mover's observation to its action.

    With no move to make, as once the game is over, it gives None, which `env.step` then expects.
    """
    choose = chooser(player, seed)

    def act(observation: Any) -> int | None:
        if isinstance(observation, Mapping) and not any(observation.get("action_mask", [1])):
            return None
        board = board_of(observation)
        return None if board.is_over else choose(board)

    return act


def board_of(observation: Any, observer: str | None = None) -> Board:
    """The board that an observation or its planes show, with one legal order of its moves.

    The planes do not say whose they are. Without `observer` (an agent's name, "X" or "O") the
    action mask tells, and bare planes are taken for the mover's.
    """
    fields = observation if isinstance(observation, Mapping) else {"observation": observation}
    if "observation" not in fields:
        raise InputError(f"Expected what env.observe returns, not {observation!r:.60}.")
    planes = fields["observation"]

    def seen_by(side: Player) -> Board:
        return board_from_rows(rows_from_pettingzoo(planes, side))

    if observer is not None:
        return seen_by(_side(observer))
    cells = [cell for row in rows_from_pettingzoo(planes) for cell in row]
    mover = PLAYERS[sum(map(bool, cells)) % 2]
    if "action_mask" not in fields:
        return seen_by(mover)
    likely = mover if any(fields["action_mask"]) else mover.opponent
    # Once a game is won each side gets a mask in turn, but only the last to move can have the line.
    for side in (likely, likely.opponent):
        with suppress(ImpossiblePositionError):
            board = seen_by(side)
            if board.winner or (side is likely and not board.is_over):
                return board
    if all(cells):
        raise InputError(
            "A full board with no winner could be either side's view. Say whose it is, as in "
            'board_of(observation, "player_0").'
        )
    return seen_by(likely)  # to raise its error


def observation_of(board: Board, observer: str | None = None) -> dict[str, Any]:
    """What `env.observe` gives `observer`, who is by default the side to move."""
    import numpy as np

    mover = require_board(board).to_move
    side = mover if observer is None else _side(observer)
    # PettingZoo offers the mover every column with room, even once the game is won.
    mask = [side is mover and not board[c, board.height] for c in range(1, board.width + 1)]
    return {
        "observation": np.array(pettingzoo_planes(board, side), np.int8),
        "action_mask": np.array(mask, np.int8),
    }


def _side(observer: str) -> Player:
    if observer not in _AGENTS:
        raise InputError(f"The observer is one of {', '.join(_AGENTS)}, not {observer!r}.")
    return _AGENTS[observer]
