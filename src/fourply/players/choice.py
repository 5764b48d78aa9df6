"""What every bot offers. They are bots here, because a `Player` is a side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from fourply.game.board import Board
from fourply.heuristics.heuristic import Heuristic
from fourply.search.result import SearchResult


@dataclass(frozen=True)
class Choice:
    """A legal move, and the reasons for it where the bot has any."""

    move: int
    result: SearchResult | None = None
    heuristic: Heuristic | None = None


class Bot(Protocol):
    @property
    def name(self) -> str: ...

    def choose(self, board: Board) -> Choice:
        """A move for the side to move, or a `FourplyError`."""
