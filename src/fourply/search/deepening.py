"""Iterative deepening: alpha-beta at depth 1, 2, 3... until a limit is reached."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from time import perf_counter

from fourply.game.board import Board
from fourply.search.evaluation import EvalFn
from fourply.search.limits import Limits
from fourply.search.ordering import Order, move_lister
from fourply.search.result import SearchResult
from fourply.search.runners import cut_off_test, evaluator_for
from fourply.search.textbook import AlphaBeta, Line, Position
from fourply.support.errors import InputError


class _OutOfBudgetError(Exception):
    """Unwinds the iteration in progress."""


class _BudgetedAlphaBeta(AlphaBeta):
    node_limit: float = inf
    deadline: float = inf

    def max_value(
        self, position: Position, depth: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        self._check_budget()
        return super().max_value(position, depth, alpha, beta)

    def min_value(
        self, position: Position, depth: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        self._check_budget()
        return super().min_value(position, depth, alpha, beta)

    def _check_budget(self) -> None:
        if self.nodes >= self.node_limit or perf_counter() >= self.deadline:
            raise _OutOfBudgetError


def deepen(
    board: Board,
    eval_fn: EvalFn,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    cut_on_equal: bool = True,
    order: Order = "left-to-right",
) -> SearchResult:
    """The result of the deepest `alphabeta` that finishes within the limits.

    Depth 1 always finishes, so there is always a move. `nodes` and `leaves` in the result count
    all the work, the abandoned last iteration included.
    """
    started = perf_counter()
    limits = Limits.checked(depth, nodes, seconds)
    if limits == Limits():
        raise InputError("deepen needs a limit: give seconds=, nodes= or depth=.")
    evaluator = evaluator_for(board, eval_fn)
    moves: Callable[..., Line] = move_lister(order)
    search = _BudgetedAlphaBeta(evaluator.evaluate, moves, cut_off_test(cut_on_equal))
    reached = 1
    value, line = search.run(board, reached)
    search.node_limit = limits.nodes or inf
    search.deadline = started + (limits.seconds or inf)
    empty_cells = board.width * board.height - board.ply
    try:
        while reached < min(limits.depth or inf, empty_cells):
            value, line = search.run(board, reached + 1)
            reached += 1
    except _OutOfBudgetError:
        pass
    return SearchResult(line[0], value, line, reached, search.nodes, evaluator.leaves)
