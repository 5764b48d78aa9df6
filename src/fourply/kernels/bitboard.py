"""Four in a line on a 64-bit word. game/geometry.py draws the layout.

Each function takes plain words or `Lanes` alike.
"""

from __future__ import annotations

from fourply.kernels.jit import inline

# Odd, so multiplying by it permutes the 64-bit words; 2^64 over the golden ratio, so it mixes well.
SCRAMBLER = 0x9E3779B97F4A7C15 - (1 << 64)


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
def safe_moves(playable: int, opposing_threats: int) -> int:
    """The moves after which the opponent cannot win at once, for a mover who cannot win now."""
    forced = playable & opposing_threats
    if forced:
        # Of two playable threats, only one can be blocked.
        playable = 0 if forced & (forced - 1) else forced
    return playable & ~(opposing_threats >> 1)


@inline
def position_key(mover: int, filled: int) -> int:
    """A different word for every position.

    A column of h stones gives 2^h - 1 plus the mover's bits, which is below 2^(h+1) - 1. The
    ranges of different heights do not meet, and none carries into the next column.
    """
    return mover + filled
