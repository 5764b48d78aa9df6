"""Ten opponents of rising strength.

A level searches to its depth and then misjudges each column by a random amount. That varies its
games, but never hides a win or a loss within its horizon: its mistakes come of not looking far
enough. The top level also asks the solver, and plays its favourite among the perfect moves.
"""

from __future__ import annotations

import random
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from fourply.engine.backends import is_compiled, ply_cost
from fourply.engine.engine import Engine
from fourply.engine.errors import NumbaMissingError, TimeLimitError
from fourply.engine.scorer import load_solver
from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import STANDARD, Geometry
from fourply.heuristics.heuristic import Heuristic
from fourply.heuristics.values import WIN
from fourply.players.bot import Bot, Choice
from fourply.players.limits import MoveLimits
from fourply.players.solvers import solver_for_size
from fourply.players.spec import PlayerSpec


class Level(NamedTuple):
    preset: str
    depth: int
    noise: float  # the standard deviation of its misjudgements, in the preset's units
    solves: bool = False


LEVELS = {
    "level-1": Level("basic", 1, 3),
    "level-2": Level("basic", 2, 12),
    "level-3": Level("basic", 2, 2),
    "level-4": Level("strong", 2, 450),
    "level-5": Level("strong", 3, 270),
    "level-6": Level("strong", 4, 190),
    "level-7": Level("strong", 5, 95),
    "level-8": Level("strong", 8, 40),
    "level-9": Level("strong", 12, 5),
    "level-10": Level("strong", 12, 5, solves=True),
}

_DEEPEST = max(level.depth for level in LEVELS.values())
_DEPTH_WITHOUT_NUMBA = 6  # which leaves levels 1 to 7 as they are
_DEPTH_ON_OTHER_BOARDS = 3  # larger ones, or those with longer lines, when they are not compiled
_SOLVABLE_EMPTIES = 30  # on boards with no book, this many are solved within a second or so
_SOLVER_SECONDS = 10  # and yet one with many open columns can take hours


def depth_of(level: Level, geometry: Geometry) -> int:
    """How far the level looks on this board and this machine."""
    if is_compiled(geometry):
        return min(level.depth, int(_DEEPEST / ply_cost(geometry)))
    is_small = geometry.fits_kernels and geometry.fits_int64
    return min(level.depth, _DEPTH_WITHOUT_NUMBA if is_small else _DEPTH_ON_OTHER_BOARDS)


class LevelBot(Bot):
    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        self.name, self._level = spec.name, LEVELS[spec.name]
        heuristic, self._weights = _preset(self._level.preset)
        self._engine = Engine(heuristic)
        if self._level.solves:
            load_solver()  # before any clock runs

    def begin(self, seed: int | None) -> None:
        self._random = random.Random(seed)

    def choose(self, board: Board) -> Choice:
        geometry, level = require_unfinished(board).geometry, self._level
        depth = depth_of(level, geometry)
        values = self._engine.column_values(board, depth)
        judged = {c: value + self._random.gauss(0, level.noise) for c, value in values.items()}
        for column, value in values.items():
            if abs(value) > WIN / 2:
                judged[column] = value  # a seen win is taken the quickest way
        favourites = sorted(judged, key=judged.__getitem__, reverse=True)
        in_reach = geometry is STANDARD or geometry.size - board.ply <= _SOLVABLE_EMPTIES
        if level.solves and geometry.fits_kernels and in_reach:
            scorer = solver_for_size(geometry).scorer
            watch = scorer.watch(None if geometry is STANDARD else _SOLVER_SECONDS)
            with suppress(NumbaMissingError, TimeLimitError):  # then it plays as level 9 does
                return Choice(scorer.first_best(board, favourites, watch))
        return Choice(favourites[0], weights=self._weights, values=values, depth=depth)


@cache
def _preset(name: str) -> tuple[Heuristic, str]:
    heuristic = Heuristic.load(name)
    return heuristic, heuristic.to_toml()
