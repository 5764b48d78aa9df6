"""Turning weighted features into a quick function for one board size."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from fourply.engine.python.tracing import Pair, Trace
from fourply.game.geometry import Geometry
from fourply.heuristics.planes import Plane, stone_planes, threat_planes
from fourply.heuristics.terms import Term, Weighted


@lru_cache
def threat_finder(geometry: Geometry) -> Callable[[int, int], tuple[int, int]]:
    """A function from the mover's and the opponent's stones to the threats of each."""
    trace = Trace(geometry)
    own: Any = trace.own
    found = trace.pair(geometry.threats(own, own | trace.opposing))
    halves = f"{found.name} & {trace.every_cell}, {found.name} >> {trace.offset}"
    return trace.function([found], [f"return {halves}"])


@lru_cache
def evaluator(features: Weighted, geometry: Geometry, side: int) -> Callable[[int, int], float]:
    """A function from the same stones to the mover's value. `side` is 0 if X moves, or 1."""
    trace = Trace(geometry)
    planes = _traced_planes(trace, geometry, side)
    weights: dict[Pair, dict[tuple[int, int], float]] = defaultdict(lambda: defaultdict(int))
    for weight, terms in features:
        for term in terms:
            matches, starts = _traced_matches(trace, planes, term, side)
            weights[matches][starts] += weight * term.worth
    lines = ["value = 0"]
    for matches, by_starts in weights.items():
        products = []
        for (mine, theirs), weight in by_starts.items():
            # Counting the opponent's misses with the mover's matches makes one count of two.
            flipped = theirs << trace.offset
            counted = f"{matches.name} & {mine | flipped}" + (f" ^ {flipped}" if flipped else "")
            products.append(f"{weight} * (({counted}).bit_count() - {theirs.bit_count()})")
        lines.append(f"if {matches.name}: value += {' + '.join(products)}")
    return trace.function(weights, [*lines, "return value"])


def _traced_planes(trace: Trace, geometry: Geometry, side: int) -> list[Any]:
    pairs: Any = trace  # the definitions are typed for ints, and take anything that acts like one
    board, bottom, filled = geometry.board, geometry.bottom, pairs.own | pairs.opposing
    rows = geometry.odd_rows, board ^ geometry.odd_rows
    stones = stone_planes(pairs.own, pairs.opposing, pairs.constant(board, 0), board, bottom)
    threats = pairs.pair(geometry.threats(pairs.own, filled))
    builders = pairs.pair(geometry.builders(pairs.own, filled))
    own_rows = pairs.constant(rows[side], rows[1 - side])
    both = threats, pairs.swapped(threats), builders, pairs.swapped(builders)
    return [*stones, *threat_planes(stones, *both, own_rows, board, bottom)]


def _traced_matches(
    trace: Trace, planes: Sequence[Any], term: Term, side: int
) -> tuple[Pair, tuple[int, int]]:
    """Where a term's matches begin, and which of those cells count for the mover and the other."""

    def run(wanted: tuple[Plane, ...]) -> Any:
        # Splitting in halves leaves parts that other segments share.
        if len(wanted) == 1:
            return planes[wanted[0]]
        half = len(wanted) // 2
        return run(wanted[:half]) & run(wanted[half:]) >> half * term.step

    runs = [run(segment.planes) for segment in term.segments]
    starts = [(segment.starts[side], segment.starts[1 - side]) for segment in term.segments]
    if len(set(starts)) == 1:
        return reduce(or_, runs), starts[0]
    allowed = (cells & trace.constant(*masks) for cells, masks in zip(runs, starts, strict=True))
    return reduce(or_, allowed), (trace.every_cell, trace.every_cell)
