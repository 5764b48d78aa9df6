"""Reading Kaggle's board, and keeping to its clock. This runs in the exported file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf
from time import perf_counter
from typing import Any

from fourply.engine.python.search import PythonSearch
from fourply.game.geometry import Geometry
from fourply.heuristics.decimals import scaled
from fourply.heuristics.features import Feature, terms_of
from fourply.search.limits import Limits

Fields = Mapping[str, Any]


class KaggleAgent:
    """Searches until it reaches one of its limits, or Kaggle's time is nearly up."""

    def __init__(self, features: Sequence[tuple[float, Feature]], limits: Limits) -> None:
        self._features, self._limits = features, limits
        self._searches: dict[tuple[int, int, int], PythonSearch] = {}

    def act(self, observation: Fields, configuration: Fields) -> int:
        seconds = min(self._limits.seconds or inf, self._allowance(observation, configuration))
        deadline = perf_counter() + seconds
        return self._searched_column(*self.position(observation, configuration), deadline) - 1

    def _searched_column(
        self, search: PythonSearch, mover: int, filled: int, deadline: float
    ) -> int:
        limits = self._limits
        if search.is_forced(mover, filled):  # no deeper search can choose another move
            limits = Limits(min(limits.depth or 2, 2), limits.nodes)
        found = search.run(mover, filled, limits, deadline)
        return search.best_column_so_far if found.stopped else found.line[0]

    def position(self, observation: Fields, configuration: Fields) -> tuple[PythonSearch, int, int]:
        """The search for this size of board, the mover's stones, and all the stones."""
        width, height = configuration["columns"], configuration["rows"]
        # All lines too long for the board come to the same thing.
        rules = width, height, min(configuration["inarow"], max(width, height) + 1)
        if rules not in self._searches:
            geometry = Geometry(*rules)
            terms = tuple((weight, terms_of(it, geometry)) for weight, it in self._features)
            self._searches[rules] = PythonSearch(scaled(terms)[0], geometry)
        search, stones = self._searches[rules], [0, 0, 0]
        for index, mark in enumerate(observation["board"]):  # row by row, from the top
            stones[mark] |= search.geometry.bit(1 + index % width, height - index // width)
        return search, stones[observation["mark"]], stones[1] | stones[2]

    def _allowance(self, observation: Fields, configuration: Fields) -> float:
        """Seconds for this move. Time past actTimeout comes out of a game's overage, or loses."""
        per_move = configuration.get("actTimeout", 2)
        overage = observation.get("remainingOverageTime", 0)
        # Loading the file is charged to its first move, and with little overage a stall is fatal.
        careful = not self._searches or overage < per_move
        seconds: float = per_move * (0.5 if careful else 0.9)
        if self._limits != Limits() or not per_move:
            # To reach a limit, borrow this move's share of half the overage.
            moves_left = list(observation["board"]).count(0) // 2 + 1
            seconds += overage / 2 / moves_left
        return seconds
