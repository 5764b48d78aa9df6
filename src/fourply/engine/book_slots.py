"""Numbering the positions of one ply, so that a book need store no keys.

A position's *shape* is its column heights. Shapes are numbered with mirror images once, and each
has a run of *slots*, one for each way to choose the mover's stones. To find the way, the columns
are packed end to end into one number, with a 1 for each of the mover's stones:

    slot = shape's number × ways + rank of the packed number among those with as many 1s

A position is packed from the left if its shape leans left, and from the right if it leans right, so
that its mirror image has the same slot. A symmetric shape takes the smaller of the two.
"""

from __future__ import annotations

from functools import cache
from itertools import product
from math import comb
from typing import Any

from fourply.game.geometry import Geometry
from fourply.support.memo import Memo

# A shape leans to the side whose column is higher, in the outermost pair that differs.
LEFT, SYMMETRIC, RIGHT = 1, 0, -1


class Slots:
    """The slots of one ply. `slots_at` keeps one of each."""

    def __init__(self, geometry: Geometry, ply: int) -> None:
        self.geometry, self.ply = geometry, ply
        self._ways = comb(ply, ply // 2)
        masks = list(geometry.column_masks.values())
        self._pairs = [masks[pair] | masks[-1 - pair] for pair in range((geometry.width + 1) // 2)]
        self._shifts = [column * geometry.stride for column in range(geometry.width)]
        self._column = masks[0]
        shapes, self._first_step = _shapes(geometry, 0, ply, SYMMETRIC)
        self.count = shapes * self._ways

    def of(self, mover: int, filled: int) -> int:
        start, lean = self.shape(filled)
        from_left, from_right = self._packed(mover, filled)
        if lean == SYMMETRIC:
            return start + _RANKS[min(from_left, from_right)]
        return start + _RANKS[from_left if lean == LEFT else from_right]

    def after(self, mover: int, filled: int) -> dict[int, int]:
        """The slot that each open column leads to, from a position of the ply before.

        This is `of` for all of them, but quicker. The position is packed only once:
        the new stone is not the next mover's, so it just inserts a 0.
        """
        from_left, from_right = self._packed(mover ^ filled, filled)
        playable, pairs, slots = filled + self.geometry.bottom, self._pairs, {}
        for column, mask in self.geometry.column_masks.items():
            if not (stone := playable & mask):
                continue
            number, step, stones = 0, self._first_step, filled | stone
            for pair in pairs:
                earlier, step = step[stones & pair]
                number += earlier
            if step != RIGHT:
                place = (filled & (stone - 1)).bit_count()
                packed = from_left + (from_left >> place << place)
            if step != LEFT:
                place = (filled >> self._shifts[column - 1]).bit_count()
                mirrored = from_right + (from_right >> place << place)
                packed = mirrored if step == RIGHT else min(packed, mirrored)
            slots[column] = number * self._ways + _RANKS[packed]
        return slots

    def shape(self, filled: int) -> tuple[int, int]:
        """The first slot of these stones' shape, and its lean."""
        number, step = 0, self._first_step
        for pair in self._pairs:
            earlier, step = step[filled & pair]
            number += earlier
        return number * self._ways, step

    def _packed(self, stones: int, filled: int) -> tuple[int, int]:
        from_left = from_right = count = 0
        whole = self._column
        for shift in self._shifts:
            if height := (filled >> shift & whole).bit_length():
                column = stones >> shift & whole
                from_left |= column << count
                from_right = from_right << height | column
                count += height
        return from_left, from_right


slots_at = cache(Slots)


@cache
def _shapes(geometry: Geometry, pair: int, stones: int, lean: int) -> tuple[int, Any]:
    """How many ways there are to share out stones from this pair of columns inwards, and a step.

    A step maps the pair's stones to how many ways come before theirs, and to the next pair's step.
    After the last pair, the step is the lean.
    """
    left, right = pair, geometry.width - 1 - pair
    if left > right:
        return int(stones == 0), lean

    def stacks(left_height: int, right_height: int) -> int:
        on_left, on_right = (1 << left_height) - 1, (1 << right_height) - 1
        return on_left << left * geometry.stride | on_right << right * geometry.stride

    count, step = 0, {}
    for near, far in product(range(min(geometry.height, stones) + 1), repeat=2):
        rest = stones - near - (far if left < right else 0)
        if rest < 0 or (left == right and near != far) or (lean == SYMMETRIC and near < far):
            continue
        readings = (LEFT, RIGHT) if lean == SYMMETRIC and near != far else (lean,)
        for reading in readings:
            ways, later = _shapes(geometry, pair + 1, rest, reading)
            step[stacks(far, near) if reading == RIGHT else stacks(near, far)] = count, later
        count += ways
    return count, step


def _rank(packed: int) -> int:
    """How many smaller numbers have as many 1s."""
    places = (place for place in range(packed.bit_length()) if packed >> place & 1)
    return sum(comb(place, ones) for ones, place in enumerate(places, 1))


_RANKS = Memo(_rank, 1 << 13)
