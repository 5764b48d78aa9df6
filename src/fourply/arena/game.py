"""The record of a finished game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Result = Literal["X", "O", "draw"]

FOUR_IN_A_ROW, FULL_BOARD = "four-in-a-row", "full-board"


@dataclass(frozen=True, slots=True)
class Game:
    x: str  # the players' names
    o: str
    moves: str  # from the empty board, so the opening is included
    result: Result
    reason: str  # one of the two above, or the loser's fault, such as "timeout"
    detail: str = ""  # for a forfeit: what happened, the traceback and the last output

    @property
    def forfeited_by(self) -> str | None:
        if self.reason in (FOUR_IN_A_ROW, FULL_BOARD):
            return None
        return self.o if self.result == "X" else self.x

    @property
    def x_points(self) -> float:
        """1, a half or 0. O has the rest."""
        return 0.5 if self.result == "draw" else float(self.result == "X")
