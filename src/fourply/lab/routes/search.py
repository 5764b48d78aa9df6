"""A textbook search, with every step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple, get_args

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
from fourply.search.number_tree import NumberTree
from fourply.search.ordering import ORDERS
from fourply.search.result import SearchResult
from fourply.search.runners import cut_off_test
from fourply.search.textbook import AlphaBeta, Line, Minimax
from fourply.search.trace import Recorder
from fourply.support.executor import raise_if_cancelled

routes = Routes()


class _Subject(NamedTuple):
    """What is searched."""

    start: Board | NumberTree
    depth: int
    evaluate: Callable[[Any], float]


@routes.post("/tree")
def tree(question: TreeQuestion) -> Tree:
    """The nodes and steps of one search, and the effort of every other on the same tree."""
    if question.numbers is None:
        board = require_unfinished(question.board())
        subject = _position_subject(board, question.heuristic.heuristic(), question.depth)
    else:
        board, subject = None, _typed_subject(question.numbers)
    result = _search(subject, question.algorithm, question.order, trace=True)
    assert result.tree
    narrator = (Narrator if question.algorithm == "minimax" else AlphaBetaNarrator)(board)
    replay, efforts = Replay(result.tree, result.move, narrator), _efforts(subject)
    return Tree(
        best=result.move,
        line=list(result.line),
        depth=subject.depth,
        leaves=result.leaves,
        most_leaves=board.width**subject.depth if board else efforts[0].leaves,
        efforts=efforts,
        nodes=replay.nodes,
        steps=replay.steps,
        values=[Value.of(value, board) for value in replay.values],
        sentences=list(replay.sentences),
        numbers=_texts(subject.start) if isinstance(subject.start, NumberTree) else None,
    )


# Kept, so that switching the algorithm or the order evaluates nothing again.
@lru_cache(maxsize=2)
def _position_subject(board: Board, heuristic: Heuristic, depth: int) -> _Subject:
    _require_small(board, require_at_most(limits.DEPTH, depth, "The depth"))
    return _Subject(board, depth, cache(lambda leaf: heuristic(leaf, board.to_move, leaf.to_move)))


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
    require_at_most(limits.TREE_NODES, _size(items), "The number of nodes in a tree")
    start = NumberTree(items)
    return _Subject(start, start.height, lambda leaf: leaf.value)


def _size(items: list[Any]) -> int:
    nodes = [items]
    for node in nodes:
        if isinstance(node, list):
            nodes.extend(node)
    return len(nodes)


def _texts(tree: NumberTree) -> list[object]:
    return [_texts(c) if c.children else number_text(c.value) for c in tree.children]


@lru_cache(maxsize=2)
def _efforts(subject: _Subject) -> list[Effort]:
    whole = _search(subject, "minimax", "left-to-right")  # its effort is the same in any order
    efforts = []
    for algorithm in get_args(Algorithm):
        for order in get_args(Order):
            found = whole if algorithm == "minimax" else _search(subject, algorithm, order)
            efforts.append(
                Effort(algorithm=algorithm, order=order, nodes=found.nodes, leaves=found.leaves)
            )
    return efforts


def _search(
    subject: _Subject, algorithm: Algorithm, order: Order, *, trace: bool = False
) -> SearchResult:
    leaves = 0

    def evaluate(leaf: Board | NumberTree) -> float:
        nonlocal leaves
        leaves += 1
        return subject.evaluate(leaf)

    def moves(position: Board | NumberTree) -> Line:
        raise_if_cancelled()
        return ORDERS[order](position)

    passes = cut_off_test(algorithm == "alphabeta")
    search = (
        Minimax(evaluate, moves) if algorithm == "minimax" else AlphaBeta(evaluate, moves, passes)
    )
    recorder = Recorder(search) if trace else None
    value, line = search.run(subject.start, subject.depth)
    root = recorder.root if recorder else None
    return SearchResult(line[0], value, line, subject.depth, search.nodes, leaves, root)
