"""The engine, searching with a preset or a weights file."""

from __future__ import annotations

from fourply.game.board import Board
from fourply.heuristics.heuristic import parse_heuristic
from fourply.players.bot import Bot, Choice
from fourply.players.limits import MoveLimits
from fourply.players.searcher import Searcher
from fourply.players.spec import PlayerSpec


class WeightsBot(Bot):
    """It has no use for `begin`: the engine's answers owe nothing to chance or to its past."""

    searcher: Searcher

    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        self.name, self._weights = spec.name, spec.source
        self.searcher = Searcher(parse_heuristic(spec.source), "engine")
        self.limits = self.searcher.or_default(limits.search_for(spec.limits))

    def choose(self, board: Board) -> Choice:
        result = self.searcher.search(board, self.limits)
        return Choice(result.move, result, self._weights)
