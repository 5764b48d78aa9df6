"""Which move to try first. Nothing here can change a score, only the time that it takes.

The features come in the order of engine/ordering_weights.toml, which says what each one is. Most
are tests and not counts, since few processors can count the bits in a vector.
"""

from __future__ import annotations

from functools import reduce
from operator import add

from numba.np.unsafe.ndarray import to_fixed_tuple

from fourply.kernels.formulas import formula
from fourply.kernels.jit import inline
from fourply.kernels.lanes import Lanes, loader, popcount, times, where
from fourply.kernels.records import Record
from fourply.kernels.solver.searcher import CAREFUL_FEATURES, QUICK_FEATURES

from ..bitboard import line_starts, short_by, slanting_steps
from ..shape import LANES, Cells, Shape, shape_of
from .children import Children
from .history import good_moves

_load_ranks = loader(LANES, 1)


@inline
def context(depth: int, target: int) -> int:
    """Weights differ by depth, by side, and by whether the mover needs a win."""
    return 2 * depth + (target > 0)


def _weighted(tests: list[Lanes], counts: list[Lanes], weights: tuple[int, ...]) -> Lanes:
    passed = [(test != 0) & weight for test, weight in zip(tests, weights, strict=False)]
    pairs = zip(counts, weights[len(tests) :], strict=True)
    return reduce(add, passed + [times(popcount(cells), weight) for cells, weight in pairs])


@formula
def _quick_ranks(
    children: Children,
    good: tuple[Cells, ...],
    proved: Lanes,
    shape: Shape,
    weights: tuple[int, ...],
) -> Lanes:
    move, made = children.move, children.threats
    tests = [
        made & children.playable,
        made & (move << 1),
        made & (move << 2) & (shape.board << 1),
        made & ~children.playable,
        move & ~(shape.board >> 1),
        *(move & cells for cells in good),
        proved,
    ]
    return _weighted(tests, [], weights)


@formula
def _careful_ranks(
    children: Children,
    opposing_lines: tuple[Lanes, Lanes],
    own_rows: Cells,
    shape: Shape,
    weights: tuple[int, ...],
) -> Lanes:
    own, made, clear = children.own, children.threats, children.clear_threats

    def half_made(step: int) -> Lanes:
        return line_starts(own | children.empty, step) & short_by(own, step)[1]

    rising, falling = map(half_made, slanting_steps(shape))
    tests = [
        clear & own_rows & ~children.playable,
        made & (made >> 1),
        children.move & own_rows,
        children.move & ~(shape.board >> 2),
        half_made(1) & (children.move >> 1),
    ]
    counts = [
        clear,
        made & (children.playable << 1 | children.playable << 2),
        half_made(shape.stride),
        rising | falling,
        *opposing_lines,
    ]
    return _weighted(tests, counts, weights)


@inline
def quick_ranks(
    searcher: Record, children: Children, proved: Lanes, empties: int, when: int
) -> Lanes:
    """A different positive rank for each lane. `proved` marks those with a known lower bound."""
    good = good_moves(searcher, empties)
    weights = to_fixed_tuple(searcher.weights[when], QUICK_FEATURES)
    ranks = _quick_ranks(children, good, proved, shape_of(searcher), weights)
    return ranks + _load_ranks(searcher.column_ranks, when)


@inline
def careful_ranks(
    searcher: Record,
    children: Children,
    opposing_lines: tuple[Lanes, Lanes],
    empties: int,
    when: int,
) -> Lanes:
    """What to add to those where the search is deep, and a good choice is worth more time."""
    shape = shape_of(searcher)
    own_rows = where(empties & 1, shape.last_rows, ~shape.last_rows)
    weights = to_fixed_tuple(searcher.weights[when][QUICK_FEATURES:], CAREFUL_FEATURES)
    return _careful_ranks(children, opposing_lines, own_rows, shape, weights)
