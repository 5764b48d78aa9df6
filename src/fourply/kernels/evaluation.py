"""Evaluating any heuristic, handed over as data: a program of `SEGMENT` records.

One segment matches one pattern in eight lanes: four for X, then four for O. Each lane has its own
direction, starting cells and weight. engine/program.py writes the programs.
"""

from __future__ import annotations

from fourply.heuristics import planes
from fourply.kernels.bitboard import builders, threats
from fourply.kernels.jit import Array, inline
from fourply.kernels.lanes import (
    Lanes,
    add_products,
    load,
    popcount,
    spread,
    store,
    sum_of_totals,
    swap_halves,
)
from fourply.kernels.records import LANES, Record

_stone_planes = inline(planes.stone_planes)
_threat_planes = inline(planes.threat_planes)
_FIRST_THREAT_PLANE = int(planes.FIRST_THREAT_PLANE)


@inline
def _keep(scratch: Array, first: int, found: tuple[Lanes, ...]) -> None:
    for index in range(len(found)):
        store(scratch, LANES * (first + index), found[index])


@inline
def _lay_out_planes(evaluator: Record, mover: int, filled: int, ply: int) -> None:
    board, bottom = evaluator.board, evaluator.bottom
    mover_lanes = load(evaluator.x_lanes, 0) ^ -(ply & 1)
    own = mover ^ (filled & ~mover_lanes)
    opposing, turn = own ^ filled, mover_lanes & board
    stones = _stone_planes(own, opposing, turn, board, bottom)
    _keep(evaluator.planes, 0, stones)
    if evaluator.needs_threats:
        made = threats(own, board & ~filled, evaluator.stride)
        begun = builders(own, board & ~filled, evaluator.stride)
        own_rows = load(evaluator.own_rows, 0)
        found = _threat_planes(
            stones, made, swap_halves(made), begun, swap_halves(begun), own_rows, board, bottom
        )
        _keep(evaluator.planes, _FIRST_THREAT_PLANE, found)


@inline
def evaluate(evaluator: Record, program: Array, mover: int, filled: int, ply: int) -> float:
    """The heuristic's value of an unfinished position, for the side to move."""
    _lay_out_planes(evaluator, mover, filled, ply)
    totals = matches = spread(0)
    for segment in program:
        steps = load(segment.steps, 0)
        cells = load(evaluator.planes, segment.planes[0])
        for index in range(1, segment.length):
            cells = (cells >> steps) & load(evaluator.planes, segment.planes[index])
        matches |= cells & load(segment.starts, 0)
        if segment.ends_term:
            totals = add_products(totals, popcount(matches), load(segment.weights, 0))
            matches = spread(0)
    for_x: float = sum_of_totals(totals)
    return -for_x if ply & 1 else for_x
