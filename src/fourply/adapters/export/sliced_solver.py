"""The solver for 7x6, run a few milliseconds at a time so that its caller can watch the clock."""

from __future__ import annotations

import numpy as np

from fourply.engine.buffers import aligned_zeros
from fourply.engine.solver_table import HUGE_PAGE, SearchRecord
from fourply.game.geometry import Geometry
from fourply.kernels.solver.driver import solve
from fourply.kernels.solver.searcher import UNFINISHED
from fourply.kernels.variants import STANDARD_VARIANT

_TABLE_MB = 64
_SLICE_NODES = 200_000


class SlicedSolver:
    def __init__(self, geometry: Geometry, ordering_weights: object) -> None:
        self._words = aligned_zeros(_TABLE_MB << 17, np.int64, HUGE_PAGE)
        weights = np.array(ordering_weights)
        self._searcher = SearchRecord(geometry, STANDARD_VARIANT, self._words, weights)

    def score(self, mover: int, filled: int, least: int, most: int) -> int | None:
        """The score, clamped between `least` and `most`. After None, ask again and it goes on."""
        score = solve(self._searcher.address, mover, 0, filled, 0, least, most, _SLICE_NODES)
        return None if score == UNFINISHED else score
