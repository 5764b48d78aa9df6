"""The records that Python fills in and the engine's kernels read. They need NumPy, but not Numba.

Every field has a fixed size, addresses too, so the layout is the same in 32-bit WebAssembly.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from fourply.game.geometry import MAX_SIDE
from fourply.heuristics.planes import Plane

Record = Any  # one element of a NumPy structured array, which Numba passes as a pointer

LANES = 8

# The solver's record has these too. stopping.py reads them.
STOPPING = [
    ("nodes", np.int64),
    ("node_limit", np.int64),
    ("next_check", np.int64),  # in nodes
    ("stop", np.int64, (1,)),  # set by another thread, or by the poll
    ("poll_address", np.int64),  # of a C function to call now and then, or 0
]

SEGMENT = np.dtype(
    [
        ("starts", np.int64, LANES),
        ("steps", np.int64, LANES),
        ("weights", np.float64, LANES),  # from X's side, so O's are negated
        ("planes", np.uint8, 48),  # where each cell's plane starts in the scratch, last cell first
        ("length", np.int64),
        ("ends_term", np.int64),  # until then, matches pool with those of the next segment
    ]
)

EVALUATOR = [
    ("planes", np.int64, LANES * len(Plane)),  # scratch
    ("x_lanes", np.int64, LANES),  # -1 in X's lanes and 0 in O's
    ("own_rows", np.int64, LANES),
    ("needs_threats", np.int64),
    ("board", np.int64),
    ("bottom", np.int64),
    ("stride", np.int64),
]

MAX_PLIES = 64
NO_COLUMN = -1

ENTRY = np.dtype(
    [
        ("key", np.int64),
        ("lower", np.float64),  # the bounds hold at `depth` alone
        ("upper", np.float64),
        ("generation", np.int32),  # an entry from an earlier search counts as empty
        ("depth", np.int16),
        ("column", np.int16),
    ]
)

SEARCH = np.dtype(
    [
        *EVALUATOR,
        ("program_address", np.int64),
        ("program_length", np.int64),
        ("table_address", np.int64),
        ("table_size", np.int64),  # a power of two
        ("generation", np.int64),
        ("width", np.int64),
        ("cells", np.int64),
        ("column_masks", np.int64, MAX_SIDE),  # kernels number columns by preference: centre first
        *STOPPING,
        ("may_stop", np.int64),
        ("aborted", np.int64),
        ("leaves", np.int64),
        ("history", np.int64, (2, 64)),  # by side and cell: how often a move there cut off
        ("ranks", np.int64, (MAX_PLIES, MAX_SIDE)),  # by ply and column; 0 once tried
        ("lines", np.int8, (MAX_PLIES, MAX_PLIES)),  # the best from each ply, up to NO_COLUMN
        ("best_line", np.int8, MAX_PLIES),  # these three are of the last finished iteration
        ("best_value", np.float64),
        ("depth", np.int64),
    ],
    align=True,
)
