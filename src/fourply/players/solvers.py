"""A solver forgets all when the board's size changes, so each size has its own."""

from __future__ import annotations

from functools import lru_cache

from fourply.engine.solver import Solver, shared_solver
from fourply.game.geometry import STANDARD, Geometry
from fourply.support.webassembly import IN_WASM

# WebAssembly pays for a whole table at once, and never gives memory back to the browser.
_BOOKLESS_KEPT, _BOOKLESS_TABLE_MB = (1, 16) if IN_WASM else (3, 32)


def solver_for_size(geometry: Geometry) -> Solver:
    return shared_solver() if geometry is STANDARD else _bookless_solver(geometry)


@lru_cache(maxsize=_BOOKLESS_KEPT)
def _bookless_solver(geometry: Geometry) -> Solver:
    return Solver(book=False, table_mb=_BOOKLESS_TABLE_MB)
