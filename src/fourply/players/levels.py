"""Ten opponents of rising strength.

A level searches to its depth and then misjudges each column by a random amount. That varies its
games, but never hides a win or a loss within its horizon: its mistakes come of not looking far
enough. The top level also asks the solver, and plays its favourite among the perfect moves.
"""

from __future__ import annotations

import random
from functools import cache
from typing import NamedTuple

from fourply.engine.engine import Engine
from fourply.engine.solver import Solver, shared_solver
from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import STANDARD
from fourply.heuristics.heuristic import Heuristic
from fourply.heuristics.values import WIN
from fourply.players.choice import Choice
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

_PYTHON_DEPTH = 3  # on boards that the engine is not compiled for
_SOLVABLE_EMPTIES = 30  # on boards with no book, this many are solved within a second or so


class LevelBot:
    def __init__(self, spec: PlayerSpec, seed: int | None, solver: Solver | None = None) -> None:
        self.name = spec.name
        self._level = LEVELS[spec.name]
        self._random = random.Random(seed)
        self._engine = Engine(_preset(self._level.preset))
        self._solver = (solver or shared_solver()) if self._level.solves else None

    def choose(self, board: Board) -> Choice:
        geometry, level = require_unfinished(board).geometry, self._level
        depth = level.depth if geometry.fits_kernels else min(level.depth, _PYTHON_DEPTH)
        values = self._engine.column_values(board, depth)
        judged = {c: value + self._random.gauss(0, level.noise) for c, value in values.items()}
        for column, value in values.items():
            if abs(value) > WIN / 2:
                judged[column] = value  # a seen win is taken the quickest way
        favourites = sorted(judged, key=judged.__getitem__, reverse=True)
        in_reach = geometry is STANDARD or geometry.size - board.ply <= _SOLVABLE_EMPTIES
        if self._solver and geometry.fits_kernels and in_reach:
            return Choice(self._solver._first_best(board, favourites))
        return Choice(favourites[0], heuristic=self._engine.heuristic)


_preset = cache(Heuristic.load)
