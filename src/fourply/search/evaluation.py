"""Calling a user's evaluation function as the conventions promise, and checking its answers."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from numbers import Complex, Number, Real
from typing import Any

from fourply.game.board import Board
from fourply.game.player import Player
from fourply.support.errors import InputError

EvalFn = Callable[[Board, Player, Player], float]


class EvaluationError(InputError):
    """An `eval_fn` raised an exception, which is the `__cause__`, or returned a non-number."""


def is_number(value: Any) -> bool:
    """Whether values can be ranked by it: infinities can, NaN cannot."""
    # A Decimal is a Number, but neither Real nor Complex.
    real = isinstance(value, Real if isinstance(value, Complex) else Number)
    return real and bool(value == value)


def require_eval_fn(eval_fn: EvalFn | None) -> EvalFn:
    if not callable(eval_fn):
        raise InputError(
            "A search needs a function eval_fn(board, max_player, player_up), such as "
            f'Heuristic.load("strong"), not {eval_fn!r}.'
        )
    return eval_fn


class Evaluator:
    """An `eval_fn` bound to the player at the root, with a count of its calls."""

    def __init__(self, eval_fn: EvalFn, max_player: Player) -> None:
        self.eval_fn = eval_fn
        self.max_player = max_player
        self.leaves = 0

    def evaluate(self, board: Board) -> float:
        self.leaves += 1
        try:
            value = self.eval_fn(board, self.max_player, board.to_move)
        except Exception as error:
            raise self._error(board, f"raised {type(error).__name__}: {error}") from error
        if type(value) is int or (type(value) is float and value == value) or is_number(value):
            return value
        raise self._error(board, f"returned {reprlib.repr(value)}, and it must return a number")

    def _error(self, board: Board, problem: str) -> EvaluationError:
        name = getattr(self.eval_fn, "__name__", "eval_fn")
        call = f"{name}({board!r}, {self.max_player!r}, {board.to_move!r})"
        return EvaluationError(f"{call} {problem.rstrip('.')}. The board was:\n{board}")
