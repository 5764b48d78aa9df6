"""Kaggle ConnectX: agents, observations and configurations. Its actions count from 0."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from fourply.adapters.choosing import chooser
from fourply.formats.boards.grids import board_from_rows
from fourply.formats.boards.layouts import rows_from_kaggle
from fourply.game.board import Board
from fourply.players.kaggle import configuration_of, observation_of
from fourply.support.errors import InputError

__all__ = ["agent", "board_of", "configuration_of", "observation_of"]

Fields = Mapping[str, Any]


def agent(player: str, *, seed: int | None = None) -> Callable[[Fields, Fields], int]:
    """A player spec as an agent for `env.run`, `env.train` or `evaluate`."""
    choose = chooser(player, seed)

    def act(observation: Fields, configuration: Fields) -> int:
        return choose(board_of(observation, configuration))

    return act


def board_of(observation: Fields, configuration: Fields | None = None) -> Board:
    """The board that an observation shows, with one legal order of its moves.

    >>> board_of({"board": [1, 0, 0, 1, 2, 0]}, {"rows": 2, "columns": 3, "inarow": 3})
    Board('121', width=3, height=2, connect=3)
    """
    if not isinstance(observation, Mapping) or "board" not in observation:
        raise InputError(
            f"Expected an observation with a board, not {observation!r:.60}. In an environment's "
            "state only the first player's has one: use env.state[0].observation."
        )
    rules = configuration or {}
    rows = rows_from_kaggle(observation["board"], rules.get("columns", 7), rules.get("rows", 6))
    return board_from_rows(rows, connect=rules.get("inarow", 4))
