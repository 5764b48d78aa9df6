"""Making up for a search's known mistakes, so that the rest of it can be judged."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from math import copysign, inf, isinf

from fourply.grading.checks.cases import Case
from fourply.grading.checks.search.tree import CaseTree
from fourply.grading.checks.search.values import valued_tree
from fourply.grading.findings import Code

Span = tuple[float, float]

# Inside any constant that a search might use for a win, even 1.
BELOW_ANY_WIN: Span = (-0.9, 0.9)


class Numbering(Enum):
    """What the number that a search returns stands for."""

    FROM_ONE = auto()
    FROM_ZERO = auto()
    INDEX = auto()  # into the legal moves


@dataclass(frozen=True)
class Allowances:
    """How a case is changed for one search. A correct search needs none of these."""

    cutoffs: tuple[int | None, ...] = ()  # what to ask for to get depth 1, 2... None if nothing
    span: Span | None = None  # the values that it can cope with
    for_mover: bool = False  # it evaluates a leaf for the side to move there
    negated: tuple[bool, bool] = (False, False)  # at even plies, and at odd ones
    swapped: bool = False  # below the root, MAX and MIN have each other's turns
    numbering: Numbering = Numbering.FROM_ONE
    own_wins: bool = False  # it values finished games itself, as the course permits

    def without_each(self) -> dict[Code, Allowances]:
        """For each mistake that is allowed for, all the other allowances."""
        others = {
            Code.DEPTH_OFF_BY_ONE: replace(self, cutoffs=()),
            Code.NEGAMAX_LEAVES: replace(self, for_mover=False),
            Code.ZERO_BASED_MOVE: replace(self, numbering=Numbering.FROM_ONE),
            Code.NEGATES_VALUE: replace(self, negated=(False, False)),
            Code.SWAPPED_MAX_MIN: replace(self, swapped=False),
            Code.FINITE_INFINITY: replace(self, span=None),
        }
        return {code: rest for code, rest in others.items() if rest != self}

    def cutoff_for(self, depth: int) -> int | None:
        return self.cutoffs[depth - 1] if self.cutoffs else depth

    def reaches(self, depth: int) -> bool:
        return self.cutoff_for(depth) is not None

    def valued_tree(self, case: Case) -> tuple[CaseTree, list[float]]:
        """The tree that this search should be searching, and every node's value."""
        if not (self.span or self.swapped or self.own_wins):
            return valued_tree(case)
        return _adjusted(case, self.span, self.swapped, self.own_wins)

    def leaf_values(self, tree: CaseTree, values: Sequence[float]) -> list[float]:
        """What `eval_fn` must return for this search to end up with the leaves' values."""
        given = [values[leaf] for leaf in tree.leaves]
        if self.own_wins:
            given = [copysign(1, value) if isinf(value) else value for value in given]
        flips = self.negated[0], self.negated[1] != self.for_mover
        if not any(flips):
            return given
        plies = (tree.plies[leaf] for leaf in tree.leaves)
        return [-v if flips[ply % 2] else v for v, ply in zip(given, plies, strict=True)]

    def column(self, move: int | None, legal: Sequence[int]) -> int | None:
        """The column that it means."""
        if move is None or self.numbering is Numbering.FROM_ONE:
            return move
        if self.numbering is Numbering.FROM_ZERO:
            return move + 1
        return dict(enumerate(legal)).get(move)


@lru_cache(maxsize=512)
def _adjusted(
    case: Case, span: Span | None, swapped: bool, own_wins: bool
) -> tuple[CaseTree, list[float]]:
    tree, original = valued_tree(case)
    values = list(original)
    if span := BELOW_ANY_WIN if own_wins else span:
        fitted = _fitted(sorted({values[leaf] for leaf in tree.leaves}), *span)
        for leaf in tree.leaves:
            values[leaf] = fitted[values[leaf]]
    if own_wins:
        # Its constants are unknown, so all that is asked is that a win beats everything else.
        for leaf, ending in tree.endings.items():
            values[leaf] = 0 if ending.drawn else inf if ending.by_max else -inf
    tree = tree.with_turns_swapped() if swapped else tree
    return tree, tree.backed_up(values)


def _fitted(ordered: list[float], low: float, high: float) -> dict[float, float]:
    """A value within the span for each, in the same order, and whole if there is room."""
    if low <= ordered[0] and ordered[-1] <= high:
        return {value: value for value in ordered}
    step = (high - low) // len(ordered) or (high - low) / len(ordered)
    return {value: low + rank * step for rank, value in enumerate(ordered)}
