"""Recording a search from outside, by wrapping its two procedures."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from fourply.game.board import Board
from fourply.search.textbook import Line, Position, Search

Bound = Literal["exact", "upper", "lower"]
Procedure = Callable[..., tuple[float, Line]]


@dataclass(slots=True)
class TraceNode:
    """One position that a search visited."""

    move: int | None  # the move that led here, and None at the root
    board: Board | None  # None in a hand-written tree
    is_max: bool
    alpha: float  # as the node received them; minimax has -inf and inf throughout
    beta: float
    value: float = 0  # as the node returned it
    bound: Bound = "exact"  # "upper": the true value is at most `value`; "lower": at least
    children: list[TraceNode] = field(default_factory=list, repr=False)  # in the order visited
    pruned: tuple[int, ...] = ()  # the moves never tried

    def walk(self) -> Iterator[TraceNode]:
        """This node and all below it, in the order visited."""
        yield self
        for child in self.children:
            yield from child.walk()

    def _repr_html_(self) -> str:
        from fourply.render.tree_html import node_html

        return node_html(self)


@dataclass(slots=True)
class _Visit:
    node: TraceNode
    untried: list[int] = field(default_factory=list)
    ranges: list[tuple[float, float]] = field(default_factory=list)  # of the children's true values


def wrap_procedures(search: Search, wrap: Callable[[Procedure, bool], Procedure]) -> None:
    for name, is_max in (("max_value", True), ("min_value", False)):
        setattr(search, name, wrap(getattr(search, name), is_max))


class Recorder:
    """Makes `search` build its tree in `root` as it runs."""

    def __init__(self, search: Search) -> None:
        self.root: TraceNode | None = None
        self._path: list[_Visit] = []
        self._moves = search.moves
        search.moves = self._noting_moves
        wrap_procedures(search, self._recording)

    def _noting_moves(self, position: Position) -> Line:
        moves = self._moves(position)
        self._path[-1].untried = list(moves)
        return moves

    def _recording(self, procedure: Procedure, is_max: bool) -> Procedure:
        def recorded(position: Position, depth: int, *window: float) -> tuple[float, Line]:
            parent = self._path[-1] if self._path else None
            alpha, beta = window or (-inf, inf)
            move = parent.untried.pop(0) if parent else None
            board = position if isinstance(position, Board) else None
            node = TraceNode(move, board, is_max, alpha, beta)
            self._path.append(_Visit(node))
            node.value, line = procedure(position, depth, *window)
            true_range = _conclude(self._path.pop())
            if parent:
                parent.node.children.append(node)
                parent.ranges.append(true_range)
            else:
                self.root = node
            return node.value, line

        return recorded


def _conclude(visit: _Visit) -> tuple[float, float]:
    """Label the node by what its leaves prove, and return the range its true value lies in.

    Comparing the value with alpha and beta would not do: under the strict cut-off they can be
    equal, and then say nothing of which side the true value is on.
    """
    node = visit.node
    node.pruned = tuple(visit.untried)
    if not node.children:
        return node.value, node.value
    ranges = [*visit.ranges, (-inf, inf)] if node.pruned else visit.ranges
    choose = max if node.is_max else min
    least, most = choose(low for low, _ in ranges), choose(high for _, high in ranges)
    if not least == most == node.value:
        node.bound = "upper" if most <= node.value else "lower"
    return least, most
