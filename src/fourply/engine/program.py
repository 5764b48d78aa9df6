"""Packing a heuristic's terms into the records that the evaluation kernel runs."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from numpy.typing import NDArray

from fourply.engine.buffers import aligned_zeros
from fourply.heuristics.heuristic import WeightedTerms
from fourply.heuristics.planes import Plane
from fourply.heuristics.terms import Term
from fourply.kernels.records import ENGINE_LANES, SEGMENT, pack_cells

SIDE_LANES = ENGINE_LANES // 2

Pack = list[tuple[Term, float]]


def program_for(heuristic: WeightedTerms, words: int) -> NDArray[Any]:
    packs = _packs(heuristic)
    program = aligned_zeros(sum(len(pack[0][0].segments) for pack in packs), SEGMENT)
    rows = iter(program)
    for pack in packs:
        for index, segment in enumerate(pack[0][0].segments):
            row = next(rows)
            row["length"] = len(segment.planes)
            row["planes"][: len(segment.planes)] = segment.planes[::-1]
            starts = [0] * ENGINE_LANES
            for lane, (term, weight) in enumerate(pack):
                both_sides = slice(lane, None, SIDE_LANES)
                starts[both_sides] = term.segments[index].starts
                row["steps"][both_sides] = term.step
                row["weights"][both_sides] = weight, -weight
            pack_cells(row["starts"], [starts], words)
        row["ends_term"] = True
    return program


def _packs(heuristic: WeightedTerms) -> list[Pack]:
    """Groups of up to four weighted terms that read the same planes, and so can share lanes."""
    alike: dict[tuple[tuple[Plane, ...], ...], dict[Term, float]] = defaultdict(dict)
    for weight, terms in heuristic.features:
        for term in terms:
            group = alike[tuple(segment.planes for segment in term.segments)]
            unit = term._replace(worth=1)
            group[unit] = group.get(unit, 0) + weight * term.worth
    groups = [list(group.items()) for group in alike.values()]
    return [g[start : start + SIDE_LANES] for g in groups for start in range(0, len(g), SIDE_LANES)]
