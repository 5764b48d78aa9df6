"""Features' frequencies on many positions at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourply.engine.masks import mask_array, stone_counts
from fourply.game.board import Board, stones_of
from fourply.game.player import PLAYERS
from fourply.heuristics.features import Feature, terms_of
from fourply.heuristics.planes import planes_from

Floats = NDArray[np.float64]


def frequencies_for_x(features: Iterable[Feature], boards: Sequence[Board]) -> Floats:
    """A row for each board and a column for each feature. The boards are of one size.

    Planes and terms are bit arithmetic, so they run unchanged on arrays of boards.
    """
    geometry = boards[0].geometry
    stones: Any = mask_array(geometry, [[stones_of(b, side) for b in boards] for side in PLAYERS])
    x_turn: Any = mask_array(geometry, [0 if board.ply % 2 else geometry.board for board in boards])
    x_planes, o_planes = planes_from(geometry, stones, x_turn)
    columns = []
    for feature in features:
        column = np.zeros(len(boards))
        for term in terms_of(feature, geometry):
            column += stone_counts(term.matches(x_planes, 0)) * float(term.worth)
            column -= stone_counts(term.matches(o_planes, 1)) * float(term.worth)
        columns.append(column)
    return np.stack(columns, axis=1)
