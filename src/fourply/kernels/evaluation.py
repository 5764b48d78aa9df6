"""Evaluating any heuristic, handed over as data: a program of `SEGMENT` records.

One segment matches one pattern in eight lanes: four for X, then four for O. Each lane has its own
direction, starting cells and weight. engine/program.py writes the programs.
"""

from __future__ import annotations

from fourply.heuristics import planes
from fourply.kernels.formulas import formula
from fourply.kernels.jit import Array, inline
from fourply.kernels.lanes import (
    Lanes,
    add_products,
    loader,
    popcount,
    store,
    sum_of_totals,
    swap_halves,
)
from fourply.kernels.records import ENGINE_LANES, Record

from .bitboard import builders, threats
from .shape import WORDS, Cells, Shape, shape_of

_load_numbers, _load_cells = loader(ENGINE_LANES, 1), loader(ENGINE_LANES, WORDS)
_FIRST_THREAT_PLANE = int(planes.FIRST_THREAT_PLANE)


@formula
def _stone_planes(mover: Cells, filled: Cells, mover_lanes: Lanes, shape: Shape) -> Lanes:
    own = mover ^ (filled & ~mover_lanes)
    turn = mover_lanes & shape.board
    return planes.stone_planes(own, own ^ filled, turn, shape.board, shape.bottom)


@formula
def _threat_planes(stones: Lanes, own_rows: Lanes, shape: Shape) -> Lanes:
    own, empty = stones[planes.Plane.OWN], stones[planes.Plane.EMPTY]
    made, begun = threats(own, empty, shape), builders(own, empty, shape)
    both_sides = made, swap_halves(made), begun, swap_halves(begun)
    return planes.threat_planes(stones, *both_sides, own_rows, shape.board, shape.bottom)


@inline
def _keep(scratch: Array, first: int, found: tuple[Lanes, ...]) -> None:
    for index in range(len(found)):
        store(scratch, first + index, found[index])


@inline
def evaluate(evaluator: Record, program: Array, mover: Cells, filled: Cells, ply: int) -> float:
    """The heuristic's value of an unfinished position, for the side to move."""
    shape, x_lanes = shape_of(evaluator), _load_numbers(evaluator.x_lanes, 0)
    stones = _stone_planes(mover, filled, x_lanes ^ -(ply & 1), shape)
    _keep(evaluator.planes, 0, stones)
    if evaluator.needs_threats:
        found = _threat_planes(stones, _load_cells(evaluator.own_rows, 0), shape)
        _keep(evaluator.planes, _FIRST_THREAT_PLANE, found)
    totals, matches = x_lanes & 0, stones[0] & 0
    for segment in program:
        steps = _load_numbers(segment.steps, 0)
        cells = _load_cells(evaluator.planes, segment.planes[0])
        for index in range(1, segment.length):
            cells = (cells >> steps) & _load_cells(evaluator.planes, segment.planes[index])
        matches |= cells & _load_cells(segment.starts, 0)
        if segment.ends_term:
            totals = add_products(totals, popcount(matches), _load_numbers(segment.weights, 0))
            matches &= 0
    for_x: float = sum_of_totals(totals)
    return -for_x if ply & 1 else for_x
