"""The best move other than the one chosen, with its exact value and line.

A search proves only that the other moves are no better, so this takes a second one. It runs after
the choice, and only where somebody will read the reasons.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial, reduce
from math import inf
from operator import ge
from time import perf_counter
from typing import NamedTuple

from fourply.engine.backends import is_compiled
from fourply.game.board import Board
from fourply.heuristics.heuristic import Heuristic
from fourply.players.searcher import Searcher
from fourply.players.user_code import UserCodeError
from fourply.search.evaluation import EvalFn, Evaluator
from fourply.search.limits import Limits, OutOfBudgetError
from fourply.search.result import SearchResult
from fourply.search.textbook import AlphaBeta
from fourply.search.with_table import TableSearch

# Work that nobody waits for, and so is allowed after even the smallest search.
_FREE_COMPILED_NODES, _FREE_PYTHON_NODES = 2_000_000, 10_000
_SHARE_OF_TIME_LIMIT = 0.1  # for each of the two tries


class ExpectedLine(NamedTuple):
    """A move, the best play after it, and its exact value for the mover."""

    moves: tuple[int, ...]
    value: float
    end: Board

    @classmethod
    def of(cls, board: Board, moves: tuple[int, ...], value: float) -> ExpectedLine:
        return cls(moves, value, reduce(Board.play, moves, board))

    @property
    def column(self) -> int:
        return self.moves[0]


class Comparison(NamedTuple):
    chosen: ExpectedLine
    runner_up: ExpectedLine
    depth: int  # of both
    is_shallower: bool = False  # than the search that chose the move


class Budget:
    def __init__(self, nodes: float = inf, seconds: float = inf) -> None:
        self._nodes, self._deadline = nodes, perf_counter() + seconds

    def spend(self, nodes: int) -> None:
        self._nodes -= nodes

    def left(self, depth: int) -> Limits:
        """Limits for a search to this depth, unless nothing is left."""
        nodes, seconds = self._nodes, self._deadline - perf_counter()
        if nodes < 1 or seconds <= 0:
            raise OutOfBudgetError
        return Limits(
            depth, None if nodes == inf else int(nodes), None if seconds == inf else seconds
        )


def compare(
    board: Board, result: SearchResult, searcher: Searcher, limits: Limits
) -> Comparison | None:
    """The chosen line beside the runner-up's, on a board with more than one legal move.

    Where that costs too much, both come from the deepest cheap search in which the move leads.
    """
    compiled = searcher.algorithm == "engine" and is_compiled(board.geometry)
    nodes = max(result.nodes, _FREE_COMPILED_NODES if compiled else _FREE_PYTHON_NODES)
    seconds = _SHARE_OF_TIME_LIMIT * (limits.seconds or inf)
    others = tuple(column for column in board.legal_moves if column != result.move)
    # An eval_fn may fail on a position that the first search pruned. Its move stands even so.
    with suppress(OutOfBudgetError, UserCodeError):
        runner_up = best_line(board, others, searcher, result.depth, Budget(nodes, seconds))
        return Comparison(
            ExpectedLine.of(board, result.line, result.value), runner_up, result.depth
        )
    found, budget = None, Budget(nodes, seconds)
    with suppress(OutOfBudgetError, UserCodeError):
        for depth in range(1, result.depth):
            chosen = best_line(board, (result.move,), searcher, depth, budget)
            runner_up = best_line(board, others, searcher, depth, budget)
            if chosen.value > runner_up.value:
                found = Comparison(chosen, runner_up, depth, is_shallower=True)
    return found


def best_line(
    board: Board, columns: tuple[int, ...], searcher: Searcher, depth: int, budget: Budget
) -> ExpectedLine:
    """What the searcher would play if these were the only moves."""
    if searcher.algorithm == "engine":
        central = (column for column in board.geometry.centre_first if column in columns)
        lines = (_engine_line(board, column, searcher, depth, budget) for column in central)
        return max(lines, key=lambda line: line.value)

    def evaluate(leaf: Board) -> float:
        budget.left(depth)
        budget.spend(1)
        return evaluator.evaluate(leaf)

    with _eval_fn_of(searcher) as eval_fn:
        evaluator = Evaluator(eval_fn, board.to_move)
        new_search = TableSearch if searcher.table else partial(AlphaBeta, passes=ge)
        search = new_search(evaluate, lambda at: columns if at is board else at.legal_moves)
        value, moves = search.run(board, depth)
    return ExpectedLine.of(board, moves, value)


def _engine_line(
    board: Board, column: int, searcher: Searcher, depth: int, budget: Budget
) -> ExpectedLine:
    after = board.play(column)
    if depth == 1 or after.is_over:
        assert searcher.heuristic, "the engine takes only weights"
        return ExpectedLine(
            (column,), searcher.heuristic(after, board.to_move, after.to_move), after
        )
    reply = searcher.search(after, budget.left(depth - 1))
    if reply.depth < depth - 1:
        raise OutOfBudgetError
    budget.spend(reply.nodes)
    return ExpectedLine.of(board, (column, *reply.line), 0 - reply.value)


@contextmanager
def _eval_fn_of(searcher: Searcher) -> Iterator[EvalFn]:
    source = searcher.evaluation
    if isinstance(source, Heuristic):
        yield source
        return
    dice, out_of_budget = random.getstate(), False  # a seeded game must go on as it would have
    try:
        with source.running():
            try:
                yield source.function("eval_fn")
            except OutOfBudgetError:  # which `running` would blame on the file
                out_of_budget = True
    finally:
        random.setstate(dice)
    if out_of_budget:
        raise OutOfBudgetError
