"""Calling a Kaggle ConnectX agent with what Kaggle would give it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from fourply.formats.boards.layouts import kaggle_cells
from fourply.game.board import Board

_ACT_SECONDS, _OVERAGE_SECONDS = 2, 60


class Struct(dict[str, Any]):
    """Agents write both `observation.board` and `observation["board"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no {name!r}, only {', '.join(self)}") from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def observation_of(board: Board) -> Struct:
    """The cells run from the top left: 0 is empty, 1 is X and 2 is O. `mark` is the mover.

    >>> seen = observation_of(Board("121", width=3, height=2))
    >>> seen.board, seen["mark"]
    ([1, 0, 0, 1, 2, 0], 2)
    """
    return Struct(
        board=kaggle_cells(board),
        mark=1 + board.ply % 2,
        step=board.ply,
        remainingOverageTime=_OVERAGE_SECONDS,
    )


def configuration_of(board: Board) -> Struct:
    return Struct(
        rows=board.height,
        columns=board.width,
        inarow=board.connect,
        actTimeout=_ACT_SECONDS,
        timeout=_ACT_SECONDS,  # the name that older agents use
    )


def find_agent(namespace: Mapping[str, Any]) -> Callable[..., object] | None:
    """The last callable, as on Kaggle, if it looks like an agent. Failing that, `agent`."""
    last = next((value for value in reversed(list(namespace.values())) if callable(value)), None)
    names = _parameters(last) or ()
    starts = ("obs",), ("conf", "cfg", "_")
    if 1 <= len(names) <= 2 and all(map(str.startswith, names, starts)):
        return last
    return agent if callable(agent := namespace.get("agent")) else None


def ask_agent(agent: Callable[..., object], board: Board) -> object:
    """The agent's answer, unchecked. Like Kaggle, this passes only as many arguments as fit."""
    names, arguments = _parameters(agent), (observation_of(board), configuration_of(board))
    return agent(*arguments[: len(names) if names else None])


def _parameters(function: object) -> tuple[str, ...] | None:
    code = getattr(function, "__code__", None)
    return code.co_varnames[: code.co_argcount] if code else None
