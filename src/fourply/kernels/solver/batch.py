"""Many positions in one call. Only `Solver.analyse_many` loads this, and pays to compile it.

On 7×6 it runs a second compilation of the solver, in which the board's shape is constant. That
makes a node about a sixth quicker.
"""

from __future__ import annotations

from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba import int8, int64, void
from numba.extending import lower_getattr

from fourply.game.geometry import STANDARD
from fourply.kernels.jit import Array, inline, kernel
from fourply.kernels.memory import array_at
from fourply.kernels.solver.driver import solve
from fourply.kernels.solver.prove import prove
from fourply.kernels.solver.searcher import SEARCHER, UNFINISHED

_WIDTH, _STRIDE = STANDARD.width, STANDARD.stride
_ANY_SCORE, _ANY_NODES = 64, 1 << 60

# The same bytes as a searcher. One more name for a field makes it another type to Numba.
_FIELDS: Any = SEARCHER.fields
_SEARCHER_7X6 = np.dtype(_FIELDS | {"standard_width": _FIELDS["width"]}, align=True)
_RECORD_7X6 = numba.from_dtype(_SEARCHER_7X6)


def _make_constant(field: str) -> None:
    value = getattr(STANDARD, field)
    lower_getattr(_RECORD_7X6, field)(lambda context, *_: context.get_constant(int64, value))


for _field in ("width", "stride", "board", "bottom"):
    _make_constant(_field)


def _compiled_again(original: Any, signature: Any, **replaced: object) -> Any:
    """A kernel's own source, with some of its global names meaning something else."""
    source = original.py_func
    names = source.__globals__ | replaced
    del names[source.__name__]  # so that a call to itself reaches the copy
    copy = FunctionType(source.__code__, names)
    copy.__qualname__ = f"on_7x6.{source.__name__}"  # which names its file in the cache
    return kernel(signature)(copy)


@inline
def _next_target(lower: int, upper: int, empties: int) -> int:
    """Ask once for a quick win and once for a quick loss, and then work out from zero.

    Guesses from a sibling's score cost more: the steps from zero fill the table with good moves.
    """
    far = empties // 3
    if upper > far:
        return max(lower, far) + 1
    if lower < -far:
        return min(upper, -far)
    if lower >= 0:
        return lower + 1
    return upper if upper <= 0 else 1 - (empties & 1)


# A batch's table is mostly in the processor's cache, where looking ahead costs less.
_prove_7x6 = _compiled_again(prove, int64(_RECORD_7X6, *[int64] * 6), _LOOK_AHEAD_EMPTIES=15)
_solve_7x6 = _compiled_again(
    solve, int64(*[int64] * 6), SEARCHER=_SEARCHER_7X6, prove=_prove_7x6, _next_target=_next_target
)


@kernel(void(int64, int64[::1], int64[::1], int8[::1]))
def solve_each(address: int, movers: Array, filled: Array, scores: Array) -> None:
    """Score positions that nobody has won. Once stopped, it leaves the rest as they were."""
    searcher = array_at(address, 1, SEARCHER)[0]
    is_7x6 = searcher.width == _WIDTH and searcher.stride == _STRIDE
    for index in range(len(scores)):
        question = address, movers[index], filled[index], -_ANY_SCORE, _ANY_SCORE, _ANY_NODES
        score = _solve_7x6(*question) if is_7x6 else solve(*question)
        if score == UNFINISHED:
            return
        scores[index] = score
