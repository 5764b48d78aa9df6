"""The weights by which the solver orders its moves."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fourply.game.geometry import Geometry
from fourply.kernels.records import LANES, Record
from fourply.kernels.solver.searcher import FRESH_RANK, MAX_EMPTIES, ORDERING_FEATURES

WEIGHTS_FILE = Path(__file__).with_suffix(".toml")
EARLY_EMPTIES, LATE_EMPTIES = 32, 8
_PRECISION = 256

# Indexed by the parity of the empty cells, whether a win is needed, early or late, and feature.
Weights = NDArray[np.float64]


@cache
def tuned_weights() -> Weights:
    rows = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8")).values()
    return np.array(list(rows)).T.reshape(2, 2, 2, -1)


def set_weights(searcher: Record, geometry: Geometry, weights: Weights) -> None:
    """Blend the early and late weights for each number of empty cells, as whole numbers."""
    empties = np.arange(MAX_EMPTIES)
    lateness = np.clip((EARLY_EMPTIES - empties) / (EARLY_EMPTIES - LATE_EMPTIES), 0, 1)
    early, late = weights[empties & 1, :, 0], weights[empties & 1, :, 1]
    blend = early + (late - early) * lateness[:, None, None]
    by_context = LANES * np.rint(blend * _PRECISION).astype(np.int64).reshape(2 * MAX_EMPTIES, -1)
    searcher["weights"] = by_context[:, :ORDERING_FEATURES]
    by_distance = by_context[:, ORDERING_FEATURES:]
    distances = [min(geometry.distance_from_middle(column), 3) for column in geometry.centre_first]
    lanes = np.arange(geometry.width) % LANES
    searcher["column_ranks"][:, : geometry.width] = FRESH_RANK + by_distance[:, distances] + lanes
