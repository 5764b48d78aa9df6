"""A quick proof that a game leads to given stones: take them back, by turns, to the empty board."""

from __future__ import annotations

from numba import int64

from fourply.kernels.jit import Array, inline, kernel
from fourply.kernels.lanes import popcount

from .bitboard import has_line, position_key, scrambled
from .shape import Shape

DEAD_END_WORDS = 1 << 16
_STEPS_IN_A_CALL = 1 << 20  # some 20 ms, so that Ctrl-C is heard
_FAILED = -1


@inline
def _has_line(stones: int, stride: int) -> bool:
    return bool(has_line(stones, Shape(0, 0, 0, stride, 0)))


@kernel(int64(int64, int64, int64, int64, int64[::1], int64))
def _take_back(
    mover: int, filled: int, bottom: int, stride: int, dead_ends: Array, steps: int
) -> int:
    """The steps left if the board can be emptied, or else `_FAILED` less the steps left."""
    if not filled:
        return steps
    key = position_key(mover, filled)
    slot = (scrambled(key) >> 40) & (DEAD_END_WORDS - 1)
    last = mover ^ filled
    tops = 0 if dead_ends[slot] == key else ((filled + bottom) >> 1) & last
    while tops and steps:
        top = tops & -tops
        tops ^= top
        if not _has_line(last ^ top, stride):
            found = _take_back(last ^ top, filled ^ top, bottom, stride, dead_ends, steps - 1)
            if found >= 0:
                return found
            steps = _FAILED - found
    if steps:
        dead_ends[slot] = key
    return _FAILED - steps


@kernel(int64(int64[::1], int64[::1], int64, int64, int64[::1]))
def count_reachable(
    movers: Array, filled: Array, bottom: int, stride: int, dead_ends: Array
) -> int:
    """How many positions, from the first, are proved. The next is impossible, or else is hard."""
    steps = _STEPS_IN_A_CALL
    for index in range(len(movers)):
        mover, stones = movers[index], filled[index]
        is_floating = (stones + bottom) & stones
        if is_floating or popcount(mover) != popcount(stones) >> 1 or _has_line(mover, stride):
            return index
        steps = _take_back(mover, stones, bottom, stride, dead_ends, steps)
        if steps < 0:
            return index
    return len(movers)
