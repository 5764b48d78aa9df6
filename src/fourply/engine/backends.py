"""What the engine asks of a back end, and which of them can run here."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from math import log
from typing import NamedTuple, Protocol

from fourply.game.geometry import STANDARD, Geometry
from fourply.search.limits import Limits
from fourply.support.webassembly import IN_WASM


class Found(NamedTuple):
    """The result of the deepest search that finished, and counts of all the work."""

    value: float
    line: tuple[int, ...]
    depth: int
    nodes: int
    leaves: int
    stopped: bool  # by the node limit or the deadline


class Backend(Protocol):
    """A search for one heuristic on one board size."""

    geometry: Geometry

    def run(self, mover: int, filled: int, limits: Limits, deadline: float) -> Found:
        """Search an unfinished position deeper and deeper, until a limit, or a forced win.

        Depth 1 always finishes. The value is minimax's, and every tie along the line goes to the
        first of `geometry.centre_first`. No earlier run changes the result. `deadline` is a time
        on `perf_counter`.
        """


@cache
def kernels_available() -> bool:
    """Whether Numba imports: it may be missing, or refuse this NumPy. Asking loads it."""
    if IN_WASM:
        return True  # they were compiled when the site was built
    try:
        import_module("numba")
    except (ImportError, OSError):  # OSError: llvmlite could not load its library
        return False
    return True


def ply_cost(geometry: Geometry) -> float:
    """How many plies of a compiled search on 7×6 take about as long as one does here.

    Each column adds a move. But up to 63 bits a wider board is also lower, so its columns fill.
    """
    return 1 if geometry.fits_int64 else max(1, log(geometry.width, STANDARD.width))


def is_compiled(geometry: Geometry) -> bool:
    """Whether the compiled searches play on this board, on this machine."""
    return geometry.fits_kernels and kernels_available()
