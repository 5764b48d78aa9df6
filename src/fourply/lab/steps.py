"""A recorded search, laid out as the tables that the Search view steps through."""

from __future__ import annotations

from collections import defaultdict
from itertools import count

from fourply.lab.narration import Narrator, Sources, improves
from fourply.lab.schemas.search import Nodes, StepKind, Steps
from fourply.search.trace import TraceNode
from fourply.support.executor import raise_if_cancelled


class Replay:
    def __init__(self, root: TraceNode, best_move: int, narrator: Narrator) -> None:
        self.nodes = Nodes(parent=[], move=[], value=[], bound=[], pruned=[])
        self.steps = Steps(kind=[], node=[], alpha=[], beta=[], sentence=[])
        # Most values and sentences recur many times, so each distinct one gets an index.
        self.values: dict[float, int] = defaultdict(count().__next__)
        self.sentences: dict[str, int] = defaultdict(count().__next__)
        self._best_move, self._narrator = best_move, narrator
        self._visit(root, -1, (), {})

    def _visit(self, node: TraceNode, parent: int, moves: tuple[int, ...], given: Sources) -> None:
        index, tell = self._add_node(node, parent), self._narrator
        alpha, beta = node.alpha, node.beta
        if not node.children:
            self._add_step("leaf", index, alpha, beta, tell.leaf(node))
            return
        raise_if_cancelled()
        self._add_step("enter", index, alpha, beta, tell.enter(node))
        sources = given
        for child in node.children:
            line = (*moves, child.move or 0)
            self._visit(child, index, line, sources)
            sentence = tell.take(node, child, alpha, beta)
            if improves(node, child, alpha if node.is_max else beta):
                alpha, beta = (child.value, beta) if node.is_max else (alpha, child.value)
                sources = {**sources, node.is_max: line}
            self._add_step("take", index, alpha, beta, sentence)
        if node.pruned:
            self._add_step("cut", index, alpha, beta, tell.cut(node, alpha, beta))
        sentence = tell.leave(node, given) if index else tell.finish(node, self._best_move)
        self._add_step("return", index, alpha, beta, sentence)

    def _add_node(self, node: TraceNode, parent: int) -> int:
        nodes = self.nodes
        nodes.parent.append(parent)
        nodes.move.append(node.move or 0)
        nodes.value.append(self.values[node.value])
        nodes.bound.append(node.bound)
        nodes.pruned.append(list(node.pruned))
        return len(nodes.parent) - 1

    def _add_step(self, kind: StepKind, node: int, alpha: float, beta: float, text: str) -> None:
        steps = self.steps
        steps.kind.append(kind)
        steps.node.append(node)
        steps.alpha.append(self.values[alpha])
        steps.beta.append(self.values[beta])
        steps.sentence.append(self.sentences[text])
