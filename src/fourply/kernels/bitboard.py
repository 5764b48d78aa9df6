"""Lines of stones, by shifts and masks. game/geometry.py draws the layout."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from itertools import accumulate
from operator import or_, rshift
from typing import Any

from fourply.kernels.formulas import formula
from fourply.kernels.jit import inline
from fourply.kernels.lanes import where

from .shape import CONNECT, Cells, Shape

# Odd, so multiplying by it permutes the 64-bit words; 2^64 over the golden ratio, so it mixes well.
_SCRAMBLER = 0x9E3779B97F4A7C15 - (1 << 64)


@formula
def position_key(mover: Cells, filled: Cells) -> Cells:
    """`Geometry.key`."""
    return mover + filled


@formula
def scrambled(key: Cells) -> Any:
    """One word, whose high bits depend on all of the key. Keys of one word each get their own."""
    return reduce(lambda code, word: (code + word) * _SCRAMBLER, reversed(key.split()), 0)


@formula
def playable_cells(filled: Cells, shape: Shape) -> Cells:
    return (filled + shape.bottom) & shape.board


def slanting_steps(shape: Shape) -> tuple[int, int]:
    return shape.stride + 1, shape.stride - 1


def in_any_direction(find: Callable[[int], Cells], shape: Shape) -> Cells:
    return reduce(or_, map(find, (1, shape.stride, *slanting_steps(shape))))


def _along(cells: Cells, step: int) -> list[Cells]:
    """For each place in a line, the first cells of the lines that have one of `cells` there."""
    return list(accumulate([step] * (CONNECT - 1), rshift, initial=cells))


def _completions(stones: Cells, step: int) -> Cells:
    """The cells with some stones just behind them, and the rest of a line just ahead."""
    behind = found = -1
    for ahead in _along(stones, step)[:0:-1]:
        behind = (behind & stones) << step
        found = behind | found & ahead
    return found


@formula
def threats(stones: Cells, empty: Cells, shape: Shape) -> Cells:
    """The cells of `empty`, playable yet or not, that would complete a line of `stones`."""
    found = line_starts(stones, 1, CONNECT - 1) << CONNECT - 1  # no stone lies above an empty cell
    for step in (shape.stride, *slanting_steps(shape)):
        found |= _completions(stones, step)
    return found & empty


def line_starts(cells: Cells, step: int, length: int = CONNECT) -> Cells:
    """The first cell of each line, in one direction, that lies wholly in `cells`."""
    if length == 1:
        return cells
    more = min(length // 2, 2)  # three steps could be too long a shift
    shorter = line_starts(cells, step, length - more)
    return shorter & (shorter >> more * step)


@formula
def has_line(cells: Cells, shape: Shape) -> Cells:
    """Not 0 if a line lies wholly in `cells`."""
    return in_any_direction(lambda step: line_starts(cells, step), shape)


def short_by(stones: Cells, step: int) -> tuple[Cells, Cells]:
    """The first cells of the lines that lack at most one stone, and at most two."""
    none = one = two = -1
    for stone in _along(stones, step):
        none, one, two = none & stone, none | one & stone, one | two & stone
    return one, two


@formula
def builders(stones: Cells, empty: Cells, shape: Shape) -> Cells:
    """The empty cells of the lines that hold nothing but `stones` and are two short."""

    def cells_of_lines(step: int) -> Cells:
        one, two = short_by(stones, step)
        starts = line_starts(stones | empty, step) & two & ~one
        return reduce(lambda cells, _: starts | cells << step, range(CONNECT - 1), starts)

    return in_any_direction(cells_of_lines, shape) & empty


@formula
def up_to_lowest(cells: Cells, shape: Shape) -> Cells:
    """In each column, the bits up to the lowest of `cells`; all of them where it has none."""
    barriers = cells | (shape.board + shape.bottom)
    return barriers ^ (barriers - shape.bottom)


@formula
def column_of(cell: Cells, shape: Shape) -> Cells:
    """The whole column that holds a cell: added to a full board, it carries to the spare bit."""
    spare_bit = (shape.board + cell) & (shape.board + shape.bottom)
    return spare_bit - (spare_bit >> (shape.stride - 1))


@inline
def mirrored(bits: Cells, shape: Shape) -> Cells:
    """The columns in reverse order, spare bits and all."""
    one_column, mirror = (1 << shape.stride) - 1, bits & 0
    for _ in range(shape.width):
        mirror, bits = (mirror << shape.stride) | (bits & one_column), bits >> shape.stride
    return mirror


@formula
def safe_moves(playable: Cells, opposing_threats: Cells) -> Cells:
    """The moves after which the opponent cannot win at once."""
    forced = playable & opposing_threats
    blocks = where(forced & (forced - 1), 0, forced)  # of two threats, only one can be blocked
    return where(forced, blocks, playable) & ~(opposing_threats >> 1)
