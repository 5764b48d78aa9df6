"""The player that plays any column."""

from __future__ import annotations

import random

from fourply.game.board import Board, require_unfinished
from fourply.players.bot import Bot, Choice
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec


class RandomBot(Bot):
    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        self.name = spec.name

    def begin(self, seed: int | None) -> None:
        self._random = random.Random(seed)

    def choose(self, board: Board) -> Choice:
        return Choice(self._random.choice(require_unfinished(board).legal_moves))
