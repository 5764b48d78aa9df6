"""A textbook search, with every step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, get_args

from fourply.formats.trees import parse_number_tree
from fourply.game.board import Board, require_unfinished
from fourply.heuristics.heuristic import Heuristic
from fourply.lab import limits
from fourply.lab.narration import AlphaBetaNarrator, Narrator
from fourply.lab.problems import RefusalError, require_at_most
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.common import Value
from fourply.lab.schemas.search import Algorithm, Effort, Order, Tree, TreeQuestion
from fourply.lab.steps import Replay
from fourply.render.words import number_text
from fourply.search.evaluation import EvalFn
from fourply.search.result import SearchResult
from fourply.search.runners import alphabeta, minimax
from fourply.support.executor import raise_if_cancelled

routes = Routes()


@dataclass(eq=False)
class _Subject:
    """What is searched."""

    start: Board | list[Any]
    eval_fn: EvalFn | None = None
    depth: int | None = None

    def search(self, algorithm: Algorithm, order: Order, *, trace: bool = False) -> SearchResult:
        raise_if_cancelled()
        arguments = self.start, self.eval_fn, self.depth
        if algorithm == "minimax":
            return minimax(*arguments, order=order, trace=trace)
        cut_on_equal = algorithm == "alphabeta"
        return alphabeta(*arguments, cut_on_equal=cut_on_equal, order=order, trace=trace)


@routes.post("/tree")
def tree(question: TreeQuestion) -> Tree:
    """The nodes and steps of one search, and the effort of every other on the same tree."""
    if question.numbers is None:
        board = require_unfinished(question.board())
        subject = _position_subject(board, question.heuristic.heuristic(), question.depth)
    else:
        board, subject = None, _typed_subject(question.numbers)
    result = subject.search(question.algorithm, question.order, trace=True)
    assert result.tree
    narrator = (Narrator if question.algorithm == "minimax" else AlphaBetaNarrator)(board)
    replay, efforts = Replay(result.tree, result.move, narrator), _efforts(subject)
    return Tree(
        best=result.move,
        line=list(result.line),
        depth=result.depth,
        leaves=result.leaves,
        most_leaves=board.width**result.depth if board else efforts[0].leaves,
        efforts=efforts,
        nodes=replay.nodes,
        steps=replay.steps,
        values=[Value.of(value, board) for value in replay.values],
        sentences=list(replay.sentences),
        numbers=_texts(subject.start) if isinstance(subject.start, list) else None,
    )


# Kept, so that switching the algorithm or the order evaluates nothing again.
@lru_cache(maxsize=2)
def _position_subject(board: Board, heuristic: Heuristic, depth: int) -> _Subject:
    _require_small(board, require_at_most(limits.DEPTH, depth, "The depth"))

    @cache
    def value(leaf: Board) -> float:
        raise_if_cancelled()
        return heuristic(leaf, board.to_move, leaf.to_move)

    return _Subject(board, lambda leaf, _max, _up: value(leaf), depth)


def _require_small(board: Board, depth: int) -> None:
    level, nodes = Counter([board]), 1
    for reached in range(depth):
        nodes += sum(ways * len(position.legal_moves) for position, ways in level.items())
        if nodes > limits.TREE_NODES:
            raise RefusalError(
                "too-large",
                f"At depth {depth} this tree has over {limits.TREE_NODES:,} nodes, which is too "
                f"many to draw. Choose a depth of at most {reached}.",
            )
        above, level = level, Counter()
        for position, ways in above.items():
            for column in position.legal_moves:
                level[position.play(column)] += ways


@lru_cache(maxsize=2)
def _typed_subject(text: str) -> _Subject:
    items = parse_number_tree(text)
    nodes: list[Any] = [items]
    for node in nodes:
        if isinstance(node, list):
            nodes.extend(node)
    require_at_most(limits.TREE_NODES, len(nodes), "The number of nodes in a tree")
    return _Subject(items)


def _texts(items: Sequence[Any]) -> list[object]:
    return [_texts(item) if isinstance(item, Sequence) else number_text(item) for item in items]


@lru_cache(maxsize=2)
def _efforts(subject: _Subject) -> list[Effort]:
    whole = subject.search("minimax", "left-to-right")  # its effort is the same in any order
    efforts = []
    for algorithm in get_args(Algorithm):
        for order in get_args(Order):
            found = whole if algorithm == "minimax" else subject.search(algorithm, order)
            efforts.append(
                Effort(algorithm=algorithm, order=order, nodes=found.nodes, leaves=found.leaves)
            )
    return efforts
