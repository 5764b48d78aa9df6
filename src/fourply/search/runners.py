"""`minimax` and `alphabeta`: check the arguments, run a textbook search, report the result."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from fourply.game.board import Board, require_unfinished
from fourply.search.evaluation import EvalFn, Evaluator, require_eval_fn
from fourply.search.limits import checked_depth
from fourply.search.number_tree import NumberTree
from fourply.search.ordering import Order, move_lister
from fourply.search.result import SearchResult
from fourply.search.textbook import AlphaBeta, Minimax
from fourply.search.trace import Recorder
from fourply.support.errors import InputError

DEFAULT_DEPTH = 4


def minimax(
    board: Board | Sequence[Any],
    eval_fn: EvalFn | None = None,
    depth: int | None = None,
    *,
    order: Order = "left-to-right",
    trace: bool = False,
) -> SearchResult:
    """Search every line `depth` plies deep (4 by default), and return the first best move.

    In place of a board it takes a tree of numbers, which needs no `eval_fn` and no depth:

    >>> minimax([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    SearchResult(move=1, value=3, line=(1, 1), depth=2, nodes=13, leaves=9)

    `order` is "left-to-right", "right-to-left", "centre-first", or a function from a board to its
    moves. With `trace`, the result's `tree` records the search.
    """
    return _run(Minimax, board, eval_fn, depth, order, trace)


def alphabeta(
    board: Board | Sequence[Any],
    eval_fn: EvalFn | None = None,
    depth: int | None = None,
    *,
    cut_on_equal: bool = True,
    order: Order = "left-to-right",
    trace: bool = False,
) -> SearchResult:
    """Find `minimax`'s move and value, skipping the lines that cannot change them.

    >>> alphabeta([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    SearchResult(move=1, value=3, line=(1, 1), depth=2, nodes=11, leaves=7)

    It cuts off when `alpha >= beta`, or with `cut_on_equal=False` only when `alpha > beta`.
    """
    search = partial(AlphaBeta, passes=cut_off_test(cut_on_equal))
    return _run(search, board, eval_fn, depth, order, trace)


def cut_off_test(cut_on_equal: bool) -> Callable[[float, float], bool]:
    return operator.ge if cut_on_equal else operator.gt


def evaluator_for(board: Board, eval_fn: EvalFn | None) -> Evaluator:
    max_player = require_unfinished(board).to_move
    return Evaluator(require_eval_fn(eval_fn), max_player)


class _LeafReader:
    """Stands in for the `Evaluator` on a tree of numbers."""

    leaves = 0

    def evaluate(self, leaf: NumberTree) -> float:
        self.leaves += 1
        return leaf.value


def _run(
    make_search: Callable[..., Minimax | AlphaBeta],
    start: Any,
    eval_fn: EvalFn | None,
    depth: int | None,
    order: Order,
    trace: bool,
) -> SearchResult:
    evaluator: Evaluator | _LeafReader
    if isinstance(start, list | tuple):
        start, evaluator = NumberTree(start), _LeafReader()
        if eval_fn is not None or (depth is not None and checked_depth(depth) < start.height):
            raise InputError("A tree of numbers is searched whole. Give it no eval_fn or depth.")
        depth = start.height
    else:
        evaluator = evaluator_for(start, eval_fn)
        depth = DEFAULT_DEPTH if depth is None else checked_depth(depth)
    search = make_search(evaluator.evaluate, move_lister(order))
    recorder = Recorder(search) if trace else None
    value, line = search.run(start, depth)
    tree = recorder.root if recorder else None
    return SearchResult(line[0], value, line, depth, search.nodes, evaluator.leaves, tree)
