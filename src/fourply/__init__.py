"""Fourply: a Connect-4 minimax laboratory."""

from fourply.engine.engine import Engine
from fourply.engine.errors import BookError, TimeLimitError
from fourply.engine.solver import Solver
from fourply.formats.arrays import from_array, to_array
from fourply.formats.positions import parse_position
from fourply.game.board import Board
from fourply.game.errors import ColumnFullError, GameOverError, IllegalMoveError, NoSuchColumnError
from fourply.game.player import Player
from fourply.heuristics.definitions import WeightsError
from fourply.heuristics.heuristic import Contribution, Heuristic
from fourply.heuristics.values import WIN
from fourply.measuring.functions import accuracy, match, review
from fourply.search.deepening import deepen
from fourply.search.evaluation import EvaluationError
from fourply.search.result import SearchResult
from fourply.search.runners import alphabeta, minimax
from fourply.search.trace import TraceNode
from fourply.support.errors import FourplyError

__version__ = "0.1.0"

__all__ = [
    "WIN",
    "Board",
    "BookError",
    "ColumnFullError",
    "Contribution",
    "Engine",
    "EvaluationError",
    "FourplyError",
    "GameOverError",
    "Heuristic",
    "IllegalMoveError",
    "NoSuchColumnError",
    "Player",
    "SearchResult",
    "Solver",
    "TimeLimitError",
    "TraceNode",
    "WeightsError",
    "accuracy",
    "alphabeta",
    "deepen",
    "from_array",
    "match",
    "minimax",
    "parse_position",
    "review",
    "to_array",
]
