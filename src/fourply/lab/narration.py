"""One sentence for each step of a search."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from math import inf

from fourply.game.board import Board
from fourply.lab.words import listed, value_in_sentence
from fourply.render.words import status_text
from fourply.search.trace import TraceNode

_WORTH = {"exact": "", "upper": "at most ", "lower": "at least "}

Sources = Mapping[bool, tuple[int, ...]]
"""For α (True) and β (False), the moves from the root to the child whose value it is."""


def _side(node: TraceNode) -> str:
    return "MAX" if node.is_max else "MIN"


class Narrator:
    """Tells of minimax. `root` is None in a tree of numbers."""

    def __init__(self, root: Board | None) -> None:
        self._root = root
        self._noun = "column" if root else "branch"
        self._text = cache(partial(value_in_sentence, root=root))

    def enter(self, node: TraceNode) -> str:
        return f"{self._arrival(node)}, looking for the {self._extreme(node)} value."

    def leaf(self, node: TraceNode) -> str:
        move, value = self._move(node), self._text(node.value)
        if node.board is None:
            return f"{move.capitalize()} is a leaf, worth {value}."
        if node.board.is_over:
            ending = status_text(node.board) if node.board.winner else "the board is full"
            return f"After {move} {ending}, so this leaf is worth {value}."
        return f"After {move} the depth is used up, and the heuristic gives {value}."

    def take(self, node: TraceNode, child: TraceNode, alpha: float, beta: float) -> str:
        """`alpha` and `beta` are the node's before it hears of the child."""
        best, side, worth = alpha if node.is_max else beta, _side(node), self._worth(child)
        if child is node.children[0]:
            return f"{worth}, which is {side}'s best so far."
        if improves(node, child, best):
            return f"{worth}, which {side} prefers to {self._text(best)}."
        return f"{worth}, so {side} keeps {self._text(best)}."

    def cut(self, node: TraceNode, alpha: float, beta: float) -> str:
        skipped = f"{listed(self._noun, node.pruned)} {'are' if node.pruned[1:] else 'is'} pruned"
        if (beta if node.is_max else -alpha) == inf:
            return f"Nothing can be better for {_side(node)} than this, so {skipped}."
        relation, choice = (
            ("passed", "a better") if alpha > beta else ("reached", "an equal or better")
        )
        return (
            f"α = {self._text(alpha)} has {relation} β = {self._text(beta)}: "
            f"{'MIN' if node.is_max else 'MAX'} has {choice} choice higher up and need never "
            f"come here, so {skipped}."
        )

    def leave(self, node: TraceNode, sources: Sources) -> str:
        value = self._text(node.value)
        if node.bound == "exact":
            return f"{_side(node)} passes up {value}, the {self._extreme(node)} of its values."
        return (
            f"{_side(node)} passes up {value}, which is only a bound: the true value is "
            f"{_WORTH[node.bound]}that."
        )

    def finish(self, root: TraceNode, move: int) -> str:
        value = self._text(root.value)
        # The engine settles a tie by the centre, so Tune may name another column.
        others = [each for each in root.children if each.value == root.value and each.move != move]
        is_tied = any(child.bound == "exact" for child in others)
        which = "the first that it found to be" if is_tied else "which is"
        sentence = f"The search is over: MAX chooses {self._noun} {move}, {which} worth {value}."
        if bounded := sorted(child.move or 0 for child in others if child.bound != "exact"):
            moves = listed(self._noun, bounded)
            return f"{sentence} For {moves} that is only a bound: the true value may be less."
        return sentence

    def _arrival(self, node: TraceNode) -> str:
        side = f"{_side(node)} ({node.board.to_move})" if node.board else _side(node)
        if node.move is None:
            return f"{side} starts at the root"
        return f"After {self._move(node)} it is the turn of {side}"

    def _move(self, node: TraceNode) -> str:
        return f"{self._noun} {node.move}"

    def _worth(self, child: TraceNode) -> str:
        worth = f"{_WORTH[child.bound]}{self._text(child.value)}"
        return f"{self._move(child).capitalize()} is worth {worth}"

    @staticmethod
    def _extreme(node: TraceNode) -> str:
        return "largest" if node.is_max else "smallest"


class AlphaBetaNarrator(Narrator):
    def enter(self, node: TraceNode) -> str:
        window = f"α = {self._text(node.alpha)} and β = {self._text(node.beta)}"
        return f"{self._arrival(node)}, with {window}."

    def take(self, node: TraceNode, child: TraceNode, alpha: float, beta: float) -> str:
        name, own, other = ("α", alpha, beta) if node.is_max else ("β", beta, alpha)
        if improves(node, child, own):
            change = f"{'rises' if node.is_max else 'falls'} from {self._text(own)} to"
            own = child.value
        else:
            change = "stays at"
        sentence = f"{self._worth(child)}, so {name} {change} {self._text(own)}"
        if own == other and child is not node.children[-1]:
            return f"{sentence}; α only equals β, so the strict form goes on."
        return f"{sentence}."

    def leave(self, node: TraceNode, sources: Sources) -> str:
        is_alpha = _inherited_bound(node)
        if is_alpha is None or is_alpha not in sources:
            return super().leave(node, sources)
        *above, move = sources[is_alpha]
        value = self._text(node.value)
        origin = (
            f"the {'α' if is_alpha else 'β'} inherited from {self._place(above)}, "
            f"which got it from {self._noun} {move}"
        )
        fate = "Nothing here beat it" if is_alpha == node.is_max else "It came back from below"
        if node.bound == "exact":
            truth = "and it is also the true value"
        else:
            truth = f"and it is only a bound: the true value is {_WORTH[node.bound]}that"
        return f"{_side(node)} passes up {value}, {origin}. {fate}, {truth}."

    def _place(self, moves: list[int]) -> str:
        if not moves:
            return "the root"
        side = "MIN" if len(moves) % 2 else "MAX"
        if self._root is None:
            return f"{side} at branch {'.'.join(map(str, moves))}"
        return f"{side} after column{'s' if moves[1:] else ''} {', '.join(map(str, moves))}"


def _inherited_bound(node: TraceNode) -> bool | None:
    """True if the node hands back the α that it was given, False the β, and None a leaf's value."""
    if not node.children:
        return None
    if node.value == (node.alpha if node.is_max else node.beta):
        return node.is_max
    if node.value != (node.beta if node.is_max else node.alpha):
        return None
    return _inherited_bound(next(child for child in node.children if child.value == node.value))


def improves(node: TraceNode, child: TraceNode, best: float) -> bool:
    return child.value > best if node.is_max else child.value < best
