"""The two sides."""

from __future__ import annotations

from enum import StrEnum
from typing import NoReturn

from fourply.support.errors import InputError


class Player(StrEnum):
    """A side. X moves first. Plain "X" and "O" work wherever a `Player` is taken."""

    X = "X"
    O = "O"  # noqa: E741

    @property
    def opponent(self) -> Player:
        return Player.O if self is Player.X else Player.X

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"A player is 'X' or 'O', not {value!r}.")


PLAYERS = (Player.X, Player.O)
