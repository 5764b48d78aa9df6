"""Iterative deepening: alpha-beta at depth 1, 2, 3... until a limit is reached."""

from __future__ import annotations

from contextlib import suppress
from math import inf
from time import perf_counter

from fourply.game.board import Board
from fourply.search.evaluation import EvalFn
from fourply.search.limits import Limits, OutOfBudgetError
from fourply.search.ordering import Order, move_lister
from fourply.search.result import SearchResult
from fourply.search.runners import cut_off_test, evaluator_for
from fourply.search.textbook import AlphaBeta, Line
from fourply.search.trace import Procedure, wrap_procedures
from fourply.search.with_table import TableSearch
from fourply.support.errors import InputError
from fourply.support.executor import raise_if_cancelled

_NODES_BETWEEN_CHECKS = 64


def deepen(
    board: Board,
    eval_fn: EvalFn,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    cut_on_equal: bool = True,
    order: Order = "left-to-right",
    table: bool = False,
) -> SearchResult:
    """The result of the deepest `alphabeta` that finishes within the limits.

    Depth 1 always finishes, so there is always a move. `nodes` and `leaves` in the result count
    all the work, the abandoned last iteration included.

    With `table`, it remembers boards and tries promising moves first. The value is the same, if
    `eval_fn` judges a board by its stones alone. Among equally good moves it may choose another.
    """
    started = perf_counter()
    limits = Limits.checked(depth, nodes, seconds)
    if limits == Limits():
        raise InputError("deepen needs a limit: give seconds=, nodes= or depth=.")
    evaluator = evaluator_for(board, eval_fn)
    search: AlphaBeta | TableSearch
    if not table:
        search = AlphaBeta(evaluator.evaluate, move_lister(order), cut_off_test(cut_on_equal))
    elif cut_on_equal:
        search = TableSearch(evaluator.evaluate, move_lister(order))
    else:
        raise InputError("A search with a table always cuts on equal. Leave out cut_on_equal.")
    node_limit, deadline = limits.nodes or inf, started + (limits.seconds or inf)

    def within_budget(procedure: Procedure, is_max: bool) -> Procedure:
        def checked(position: Board, depth: int, alpha: float, beta: float) -> tuple[float, Line]:
            if not search.nodes % _NODES_BETWEEN_CHECKS:
                raise_if_cancelled()
            if search.nodes >= node_limit or perf_counter() >= deadline:
                raise OutOfBudgetError
            return procedure(position, depth, alpha, beta)

        return checked

    deepest = min(limits.depth or board.geometry.size, board.geometry.size - board.ply)
    # If only the last depth matters, those of its parity order the moves best, for half the work.
    step = 2 if table and limits == Limits(limits.depth) else 1
    reached, *deeper = range(deepest, 0, -step)[::-1]
    value, line = search.run(board, reached)
    wrap_procedures(search, within_budget)
    with suppress(OutOfBudgetError):
        for plies in deeper:
            value, line = search.run(board, plies)
            reached = plies
    return SearchResult(line[0], value, line, reached, search.nodes, evaluator.leaves)
