"""The weights by which the solver orders its moves."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fourply.game.geometry import Geometry
from fourply.kernels.records import Record
from fourply.kernels.solver.searcher import FRESH_RANK, LANE_BITS, MAX_EMPTIES

WEIGHTS_FILE = Path(__file__).with_suffix(".toml")
DEEP, SHALLOW = 24, 6  # in plies
_PRECISION = 256

# Indexed by the parity of the empty cells, whether a win is needed, deep or shallow, and feature.
Weights = NDArray[np.float64]


def shape_name(geometry: Geometry) -> str:
    """Where one stone spoils a whole column or diagonal, other moves are good."""
    return "low" if geometry.height == geometry.connect else "usual"


@cache
def tuned_weights(geometry: Geometry) -> Weights:
    rows = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[shape_name(geometry)].values()
    return np.array(list(rows)).T.reshape(2, 2, 2, -1)


def set_weights(searcher: Record, geometry: Geometry, lanes: int, weights: Weights) -> None:
    """Blend the deep and shallow weights for each depth, as whole numbers."""
    depths = np.arange(MAX_EMPTIES)
    deep, shallow = weights[depths & 1, :, 0], weights[depths & 1, :, 1]
    blend = shallow + (deep - shallow) * np.interp(depths, (SHALLOW, DEEP), (0, 1))[:, None, None]
    by_context = np.rint(blend * _PRECISION).astype(np.int64).reshape(2 * MAX_EMPTIES, -1)
    by_feature, by_distance = np.hsplit(by_context << LANE_BITS, [searcher["weights"].shape[1]])
    searcher["weights"] = by_feature
    distances = [min(geometry.distance_from_middle(column), 3) for column in geometry.centre_first]
    ranks = searcher["column_ranks"][: len(by_context) * lanes].reshape(-1, lanes)
    ranks[:, : geometry.width] = FRESH_RANK + by_distance[:, distances] + np.arange(geometry.width)
