"""A correct alpha-beta that keeps a submission company.

It tries moves in the submission's order. A cut-off is a right and not a duty, and the valid forms
take it at different times, so it also goes on for as long as the submission did. To stay right past
such a point, it works out each node's value from the leaves below, and not from the window.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf

from fourply.grading.checks.search.tree import ROOT
from fourply.grading.checks.search.trial import Trial
from fourply.search.trace import TraceNode
from fourply.support.executor import raise_if_cancelled


def prefixes(line: str) -> Iterator[str]:
    """The line to each node on the way, from the root's to this one."""
    return (line[:end] for end in range(len(line) + 1))


class Companion:
    """`followed` has the lines that it must come to, in the order that the submission did."""

    def __init__(self, trial: Trial, followed: Sequence[str]) -> None:
        self._tree, self._values = trial.tree, trial.values
        self.nodes: dict[str, TraceNode] = {}  # by their lines, in the order visited
        self.windows: dict[str, tuple[float, float]] = {}  # of inner nodes, after their last move
        self.optional: set[str] = set()  # the nodes that it came to only to keep company
        # Looks at inner nodes come before the search itself, and need not be in its order.
        lines = sorted(followed, key=lambda line: len(line) < trial.case.depth)
        self._turns: dict[str, int] = {}
        for turn, line in enumerate(lines):
            for prefix in prefixes(line[: trial.case.depth]):
                self._turns.setdefault(prefix, turn)
        self._habit: dict[tuple[int, str], int] = {}  # where it gave no lead: by ply and column
        for line, turn in self._turns.items():
            self._habit.setdefault((len(line), line[-1:]), turn)
        self._visit(ROOT, "", -inf, inf)
        self.root = self.nodes[""]

    @property
    def best_line(self) -> list[int]:
        line, node = [], self.root
        while best := [c for c in node.children if (c.value, c.bound) == (node.value, "exact")]:
            node = best[0]
            line.append(node.move or 0)
        return line

    def _visit(self, at: int, line: str, alpha: float, beta: float) -> tuple[float, float]:
        """The least and the most that the node can be worth."""
        is_max, move = len(line) % 2 == 0, int(line[-1]) if line else None
        node = self.nodes[line] = TraceNode(move, None, is_max, alpha, beta)
        if at not in self._tree.children:
            node.value = self._values[at]
            return node.value, node.value
        raise_if_cancelled()
        choose = max if is_max else min
        least = most = -inf if is_max else inf
        columns = self._in_order(at, line)
        for tried, column in enumerate(columns):
            after = f"{line}{column}"
            may_cut = tried > 0 and (least >= node.beta if is_max else most <= node.alpha)
            if may_cut and after not in self._turns:
                node.pruned = tuple(columns[tried:])
                least, most = choose(least, -inf), choose(most, inf)
                break
            if may_cut or line in self.optional:
                self.optional.add(after)
            low, high = self._visit(self._tree.children[at][column], after, alpha, beta)
            node.children.append(self.nodes[after])
            least, most = choose(least, low), choose(most, high)
            alpha, beta = (max(alpha, low), beta) if is_max else (alpha, min(beta, high))
        self.windows[line] = alpha, beta
        is_lower = least >= node.beta if is_max else most > node.alpha
        node.value = least if is_lower else most
        if least < most:
            node.bound = "lower" if is_lower else "upper"
        return least, most

    def _in_order(self, at: int, line: str) -> list[int]:
        children = self._tree.children[at]

        def rank(column: int) -> tuple[float, bool, float]:
            # A finished game that got no call was most likely valued by the submission itself.
            goes_on = children[column] not in self._tree.endings
            habit = self._habit.get((len(line) + 1, str(column)), inf)
            return self._turns.get(f"{line}{column}", inf), goes_on, habit

        return sorted(children, key=rank)
