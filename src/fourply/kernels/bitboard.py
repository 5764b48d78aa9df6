"""Four in a line on a 64-bit word. game/geometry.py draws the layout.

Each function takes plain words or `Lanes` alike, unless it says otherwise.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from fourply.game.geometry import Geometry
from fourply.kernels.jit import inline
from fourply.kernels.lanes import Lanes, popcount, where

# Odd, so multiplying by it permutes the 64-bit words; 2^64 over the golden ratio, so it mixes well.
SCRAMBLER = 0x9E3779B97F4A7C15 - (1 << 64)

position_key: Callable[[Any, Any], Any] = inline(Geometry.key)


@inline
def completions_along(stones: int, step: int) -> int:
    """The cells that would make four in a line of `stones`, in one direction."""
    behind, ahead = stones << step, stones >> step
    two_behind, two_ahead = behind & (behind << step), ahead & (ahead >> step)
    return two_behind & ((two_behind << step) | ahead) | two_ahead & ((two_ahead >> step) | behind)


@inline
def threats(stones: int, empty: int, stride: int) -> int:
    """The cells of `empty`, playable yet or not, that would complete a line of `stones`."""
    vertical = (stones << 1) & (stones << 2) & (stones << 3)
    horizontal = completions_along(stones, stride)
    diagonal = completions_along(stones, stride + 1) | completions_along(stones, stride - 1)
    return (vertical | horizontal | diagonal) & empty


@inline
def line_starts(cells: int, step: int) -> int:
    """The first cell of each line of four, in one direction, that lies wholly in `cells`."""
    pairs = cells & (cells >> step)
    return pairs & (pairs >> 2 * step)


@inline
def _cells_of_half_lines(stones: int, room: int, step: int) -> int:
    both, one = stones & (stones >> step), stones ^ (stones >> step)
    neither = ~(both | one)
    two = both & (neither >> 2 * step) | one & (one >> 2 * step) | neither & (both >> 2 * step)
    starts = line_starts(room, step) & two
    first_two = starts | (starts << step)
    return first_two | (first_two << 2 * step)


@inline
def builders(stones: int, empty: int, stride: int) -> int:
    """The empty cells of the lines that hold two of `stones` and nothing else."""
    room = stones | empty
    found = _cells_of_half_lines(stones, room, 1) | _cells_of_half_lines(stones, room, stride)
    found |= _cells_of_half_lines(stones, room, stride + 1)
    return (found | _cells_of_half_lines(stones, room, stride - 1)) & empty


@inline
def has_line(cells: int, stride: int) -> int:
    """Not 0 if a line of four lies wholly in `cells`."""
    straight = line_starts(cells, 1) | line_starts(cells, stride)
    return straight | line_starts(cells, stride + 1) | line_starts(cells, stride - 1)


@inline
def count_lines(cells: int, stride: int) -> int:
    straight: int = popcount(line_starts(cells, 1)) + popcount(line_starts(cells, stride))
    rising: int = popcount(line_starts(cells, stride + 1))
    falling: int = popcount(line_starts(cells, stride - 1))
    return straight + rising + falling


@inline
def up_to_lowest(cells: int, board: int, bottom: int) -> int:
    """In each column, the bits up to the lowest of `cells`; all of them where it has none."""
    barriers = cells | (board + bottom)
    return barriers ^ (barriers - bottom)


@inline
def column_of(cell: int, board: int, bottom: int, stride: int) -> int:
    """The whole column that holds a cell: added to a full board, it carries to the spare bit."""
    spare_bit = (board + cell) & (board + bottom)
    return spare_bit - (spare_bit >> (stride - 1))


@inline
def mirrored(bits: int, width: int, stride: int) -> int:
    """The columns in reverse order, spare bits and all."""
    one_column, mirror = (1 << stride) - 1, bits & 0
    for column in range(width):
        mirror = (mirror << stride) | ((bits >> column * stride) & one_column)
    return mirror


@inline
def safe_moves(playable: int, opposing_threats: int) -> int:
    """The moves after which the opponent cannot win at once. For words only."""
    forced = playable & opposing_threats
    if forced:
        # Of two playable threats, only one can be blocked.
        playable = 0 if forced & (forced - 1) else forced
    return playable & ~(opposing_threats >> 1)


@inline
def safe_moves_by_lane(playable: Lanes, opposing_threats: Lanes) -> Lanes:
    forced = playable & opposing_threats
    return where(forced, where(forced & (forced - 1), 0, forced), playable) & ~(
        opposing_threats >> 1
    )
