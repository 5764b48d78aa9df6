"""Many positions in one call. Only work on arrays loads this."""

from __future__ import annotations

from numba import int8, int64, void

from fourply.kernels.jit import Array, kernel
from fourply.kernels.records import NO_NODE_LIMIT
from fourply.kernels.solver.searcher import MAX_EMPTIES, UNFINISHED

from .driver import solve

_ANY_SCORE = MAX_EMPTIES // 2


@kernel(void(int64, int64[:, ::1], int8[::1]))
def solve_each(address: int, positions: Array, scores: Array) -> None:
    """Score positions that nobody has won, each a row of the four words that `solve` takes.

    Once stopped, it leaves the rest of the scores as they were.
    """
    for index in range(len(scores)):
        row = positions[index]
        score = solve(
            address, row[0], row[1], row[2], row[3], -_ANY_SCORE, _ANY_SCORE, NO_NODE_LIMIT
        )
        if score == UNFINISHED:
            return
        scores[index] = score
