"""A board's size and line length, and the bit layout that follows from them.

A set of cells is an int with one bit a cell, column by column from the bottom. Each column has a
spare bit on top that is never set, so no line wraps round into the next column:

     6 13 20 27 34 41 48    spare
     5 12 19 26 33 40 47    row 6
     4 11 18 25 32 39 46
     3 10 17 24 31 38 45
     2  9 16 23 30 37 44
     1  8 15 22 29 36 43
     0  7 14 21 28 35 42    row 1

A step in any direction is then a shift: 1 is up, 7 is right, and 8 and 6 are the diagonals.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cache, reduce
from itertools import accumulate
from operator import and_
from typing import Any, TypeVar

from fourply.support.errors import whole_number

MAX_SIDE = 20
COMPILED_LINES, COMPILED_BITS = range(3, 7), 128  # the rules that the kernels can play

Cell = tuple[int, int]  # column and row, from 1
Direction = tuple[int, int]  # columns and rows moved in one step
Masks = TypeVar("Masks", bound=Any)  # a set of cells, or an array of them

HORIZONTAL, VERTICAL, RISING, FALLING = DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Geometry:
    """Masks and tables for one set of rules. `geometry_of` keeps one of each, so `is` compares."""

    def __init__(self, width: int, height: int, connect: int) -> None:
        self.width, self.height, self.connect = width, height, connect
        self.size = width * height
        self.stride = height + 1
        self.columns = tuple(range(1, width + 1))
        self.centre_first = tuple(sorted(self.columns, key=self.distance_from_middle))
        self.cells = tuple((c, r) for c in self.columns for r in range(1, height + 1))
        self.board = self.mask(lambda column, row: True)
        self.bottom = self.mask(lambda column, row: row == 1)
        self.top = self.mask(lambda column, row: row == height)
        self.odd_rows = self.mask(lambda column, row: row % 2 == 1)
        self.last_rows = self.mask(lambda column, row: (height - row) % 2 == 0)
        self.column_masks = {c: ((1 << height) - 1) * self.bit(c, 1) for c in self.columns}
        self.steps = tuple(self.step(direction) for direction in DIRECTIONS)
        self.lines = tuple(
            tuple((column + across * k, row + up * k) for k in range(connect))
            for across, up in DIRECTIONS
            for column, row in self.cells
            if self.contains(column + across * (connect - 1), row + up * (connect - 1))
        )
        self.lines_through = Counter(cell for line in self.lines for cell in line)
        self._lay_out_tallies()

    def _lay_out_tallies(self) -> None:
        """Pack a stone counter for each line and side into one int, to find wins in two operations.

        It is `has_line` one move at a time, for `Board.play`, where every search spends its time.
        A counter starts `connect` short of a power of two, so a line's last stone sets its top bit.
        """
        full = 1 << (self.connect - 1).bit_length()
        field = full.bit_length()
        x_steps = dict.fromkeys((self.bit(*cell) for cell in self.cells), 0)
        ones = 0
        for index, line in enumerate(self.lines):
            one = 1 << 2 * field * index
            ones |= one | one << field
            for cell in line:
                x_steps[self.bit(*cell)] |= one
        self.tally_steps = (x_steps, {bit: step << field for bit, step in x_steps.items()})
        self.tally_start = ones * (full - self.connect)
        self.tally_full = ones * full

    def __str__(self) -> str:
        rule = "" if self.connect == 4 else f", {self.connect} in a line"
        return f"{self.width}x{self.height}{rule}"

    def __reduce__(self) -> tuple[object, ...]:
        return geometry_of, (self.width, self.height, self.connect)

    @property
    def fits_kernels(self) -> bool:
        """Whether the compiled searches can play here."""
        return self.connect in COMPILED_LINES and self.width * self.stride <= COMPILED_BITS

    @property
    def fits_int64(self) -> bool:
        """Whether a set of cells fits a signed 64-bit word."""
        return self.width * self.stride <= 63

    def contains(self, column: int, row: int) -> bool:
        return 1 <= column <= self.width and 1 <= row <= self.height

    def distance_from_middle(self, column: int) -> int:
        """0 for the middle column, or for both middle columns on an even width."""
        return abs(2 * column - self.width - 1) // 2

    def bit(self, column: int, row: int) -> int:
        return 1 << (column - 1) * self.stride + row - 1

    def step(self, direction: Direction) -> int:
        return direction[0] * self.stride + direction[1]

    def mask(self, wanted: Callable[[int, int], bool]) -> int:
        """The cells for which `wanted(column, row)` holds."""
        return sum(self.bit(*cell) for cell in self.cells if wanted(*cell))

    def cells_in(self, mask: int) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if mask & self.bit(*cell))

    def playable(self, filled: int) -> int:
        """The lowest empty cell of each column: adding 1 to a stack carries to just above it."""
        return (filled + self.bottom) & self.board

    @staticmethod
    def key(mover: Masks, filled: Masks) -> Masks:
        """A number that no other position of this size has.

        In a column of n stones, `filled` is 2**n - 1 and `mover` is below 2**n. So each height has
        sums of its own, and none carries into the next column.
        """
        return mover + filled  # type: ignore[no-any-return]

    def has_line(self, stones: Any) -> Any:
        """Whether `stones` hold a winning line. It takes an int, or an array of them."""
        found = 0
        for step in self.steps:
            found |= reduce(and_, (stones >> k * step for k in range(self.connect)))
        return found != 0

    def threats(self, stones: int, filled: int) -> int:
        """The empty cells, playable yet or not, that would complete a line of `stones`."""
        found = 0
        for step in self.steps:
            shifts = range(step, step * self.connect, step)
            # ahead[k] holds the cells followed by k stones, behind[k] those preceded by k.
            ahead = accumulate((stones >> shift for shift in shifts), and_, initial=-1)
            behind = list(accumulate((stones << shift for shift in shifts), and_, initial=-1))
            for before, after in zip(reversed(behind), ahead, strict=True):
                found |= before & after
        return found & self.board & ~filled

    def builders(self, stones: int, filled: int) -> int:
        """The empty cells of the lines that hold nothing but `stones` and are two short."""
        empty, found = self.board & ~filled, 0
        for step in self.steps:
            shifts = range(0, step * self.connect, step)
            # The first cells of the lines that have had no gap so far, one gap, and two.
            whole, one_short, two_short = -1, 0, 0
            for shift in shifts:
                stone, gap = stones >> shift, empty >> shift
                two_short = two_short & stone | one_short & gap
                one_short = one_short & stone | whole & gap
                whole = whole & stone
            for shift in shifts:
                found |= two_short << shift
        return found & empty


_one_geometry = cache(Geometry)


def geometry_of(width: int = 7, height: int = 6, connect: int = 4) -> Geometry:
    return _one_geometry(
        whole_number(width, "The width", 1, MAX_SIDE),
        whole_number(height, "The height", 1, MAX_SIDE),
        whole_number(connect, "The line length", 3, MAX_SIDE),
    )


STANDARD = geometry_of()
