"""Choosing a move by the book, or else by the solver, or else by the engine."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from time import perf_counter

from fourply.adapters.export.agent import Fields, KaggleAgent
from fourply.adapters.export.carried_book import CarriedBook
from fourply.adapters.export.carried_solver import CarriedSolver, ScoreSlice
from fourply.engine.scores import BEYOND_ANY_SCORE
from fourply.game.geometry import Geometry
from fourply.heuristics.features import Feature
from fourply.search.limits import Limits

_KEPT_OVERAGE = 5  # seconds that are never spent, in case the machine stalls
_SOLVER_SHARE = 0.75  # of a move's own time: the engine needs the rest if nothing is proved

# For each column from the centre out, the position after it: the mover's stones and all the stones.
Successors = dict[int, tuple[int, int]]


class PerfectAgent(KaggleAgent):
    """A move may borrow half of the overage that is left, so the overage never runs out.

    It borrows only to wait for the compile and to prove the outcome. Both are needed early:
    the first moves past the book are the hardest, and later ones take milliseconds.
    """

    def __init__(
        self,
        features: Sequence[tuple[float, Feature]],
        limits: Limits,
        book: CarriedBook,
        solver: CarriedSolver,
    ) -> None:
        super().__init__(features, Limits())
        self._seconds, self._book, self._solver = limits.seconds or inf, book, solver

    def act(self, observation: Fields, configuration: Fields) -> int:
        started, own_time = perf_counter(), self._allowance(observation, configuration)
        borrowed = max(0, observation.get("remainingOverageTime", 0) - _KEPT_OVERAGE) / 2
        search, mover, filled = self.position(observation, configuration)
        geometry, column = search.geometry, None
        if geometry.lines == self._book.geometry.lines:
            own_deadline = started + _SOLVER_SHARE * own_time
            score = self._solver.ready_by(own_deadline + borrowed, geometry)
            limit = perf_counter() + _SOLVER_SHARE * self._seconds
            wins = geometry.playable(filled) & geometry.threats(mover, filled)
            if not wins and not search.is_forced(mover, filled):  # the engine plays those at once
                column = self._from_book(_successors(geometry, mover, filled))
                if score and not column:
                    deadlines = min(own_deadline + borrowed, limit), min(own_deadline, limit)
                    column = _proved_column(score, geometry, mover, filled, *deadlines)
        if not column:
            seconds = min(own_time, self._seconds)
            deadline = max(started + seconds, perf_counter() + (1 - _SOLVER_SHARE) * seconds)
            column = self._searched_column(search, mover, filled, deadline)
        return column - 1

    def _from_book(self, successors: Successors) -> int | None:
        scores = {}
        for column, stones in successors.items():
            if (score := self._book.score(*stones)) is None:
                return None
            scores[column] = -score
        return max(scores, key=scores.__getitem__)


def _successors(geometry: Geometry, mover: int, filled: int) -> Successors:
    playable = geometry.playable(filled)
    moves = {column: playable & geometry.column_masks[column] for column in geometry.centre_first}
    return {column: (mover ^ filled, filled | move) for column, move in moves.items() if move}


def _proved_column(
    score: ScoreSlice,
    geometry: Geometry,
    mover: int,
    filled: int,
    outcome_deadline: float,
    exact_deadline: float,
) -> int | None:
    """A move that keeps the outcome and, if time allows, the quickest win or the slowest loss."""
    successors = _successors(geometry, mover, filled)

    def clamped(least: int, most: int, deadline: float) -> int | None:
        while perf_counter() < deadline:
            if (found := score(mover, filled, least, most)) is not None:
                return found
        return None

    def column_worth(target: int, deadline: float) -> int | None:
        # The table usually holds the right one, so take turns and do not refute the others.
        candidates = dict(successors)
        while True:
            for column, stones in list(candidates.items()):
                if (found := score(*stones, -target, 1 - target)) == -target:
                    return column
                if found is not None:
                    del candidates[column]
            if perf_counter() >= deadline:
                return None

    outcome = clamped(-1, 1, outcome_deadline)
    if outcome is None:
        return None
    keeper = column_worth(outcome, outcome_deadline) if outcome >= 0 else None
    if outcome == 0:
        return keeper
    least, most = sorted((outcome, outcome * BEYOND_ANY_SCORE))
    exact = clamped(least, most, exact_deadline)
    return keeper if exact is None else column_worth(exact, exact_deadline) or keeper
