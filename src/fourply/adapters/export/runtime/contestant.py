"""Reading Kaggle's board, and keeping to its clock."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from time import perf_counter
from typing import Any

from fourply.adapters.export.runtime.evaluation import Weighted
from fourply.adapters.export.runtime.search import Search, Verdict
from fourply.game.geometry import Geometry

Fields = Mapping[str, Any]


class Contestant:
    """Searches until it reaches `depth`, `nodes` or `seconds`, or Kaggle's time is nearly up."""

    def __init__(
        self, features: Weighted, depth: int | None, nodes: int | None, seconds: float | None
    ) -> None:
        self._features = features
        self._depth, self._nodes, self._seconds = depth or inf, nodes or inf, seconds or inf
        self._has_limit = bool(depth or nodes or seconds)
        self._searches: dict[tuple[int, int, int], Search] = {}

    def act(self, observation: Fields, configuration: Fields) -> int:
        seconds = min(self._seconds, self._allowance(observation, configuration))
        return self.analyse(observation, configuration, self._depth, self._nodes, seconds).column

    def analyse(
        self,
        observation: Fields,
        configuration: Fields,
        depth: float = inf,
        nodes: float = inf,
        seconds: float = inf,
    ) -> Verdict:
        """The best column and its value within these limits, whatever Kaggle's clock says."""
        deadline = perf_counter() + seconds
        width, height = configuration["columns"], configuration["rows"]
        # All lines too long for the board come to the same thing.
        rules = width, height, min(configuration["inarow"], max(width, height) + 1)
        if rules not in self._searches:
            self._searches[rules] = Search(self._features, Geometry(*rules))
        search, stones = self._searches[rules], [0, 0, 0]
        for index, mark in enumerate(observation["board"]):  # row by row, from the top
            stones[mark] |= search.geometry.bit(1 + index % width, height - index // width)
        mover = observation["mark"]
        return search.deepen(stones[mover], stones[3 - mover], depth, nodes, deadline)

    def _allowance(self, observation: Fields, configuration: Fields) -> float:
        """Seconds for this move. Time past actTimeout comes out of a game's overage, or loses."""
        per_move = configuration.get("actTimeout", 2)
        overage = observation.get("remainingOverageTime", 0)
        # Loading the file is charged to its first move, and with little overage a stall is fatal.
        careful = not self._searches or overage < per_move
        seconds: float = per_move * (0.5 if careful else 0.9)
        if self._has_limit or not per_move:
            # To reach a limit, borrow this move's share of half the overage.
            moves_left = list(observation["board"]).count(0) // 2 + 1
            seconds += overage / 2 / moves_left
        return seconds
