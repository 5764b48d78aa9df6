"""The one form that every feature is reduced to for a given board size.

Python evaluation, explanations, fitting and the compiled engine all count these terms, and none of
them knows what kind of feature a term came from.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from fourply.heuristics.planes import Plane


class Segment(NamedTuple):
    """Consecutive cells along a line: the first lies in `planes[0]`, the next in `planes[1]`..."""

    planes: tuple[Plane, ...]
    starts: tuple[int, int]  # the cells at which it may begin, for X and for O


class Term(NamedTuple):
    """Counts `worth` for each cell at which any of its equally long segments begins."""

    segments: tuple[Segment, ...]
    step: int = 0
    worth: int = 1

    def matches(self, planes: Sequence[int], side: int) -> int:
        """The first cell of each match, given one side's planes."""
        found, step = 0, self.step
        for wanted, starts in self.segments:
            cells, shift = starts[side], 0
            for plane in wanted:
                cells &= planes[plane] >> shift
                shift += step
            found |= cells
        return found

    def cells(self, planes: Sequence[int], side: int) -> int:
        """Every cell of every match."""
        if self.segments[0].planes == (Plane.TURN,):
            return 0
        first = self.matches(planes, side)
        return _union(first << k * self.step for k in range(len(self.segments[0].planes)))

    @property
    def largest_count(self) -> int:
        places = (_union(segment.starts[side] for segment in self.segments) for side in (0, 1))
        return self.worth * max(mask.bit_count() for mask in places)


Weighted = tuple[tuple[float, tuple[Term, ...]], ...]  # each feature's weight and terms


def count_of(terms: Iterable[Term], planes: Sequence[int], side: int) -> int:
    total = 0
    for term in terms:
        total += term.worth * term.matches(planes, side).bit_count()
    return total


def cells_of(terms: Iterable[Term], planes: Sequence[int], side: int) -> int:
    return _union(term.cells(planes, side) for term in terms)


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
