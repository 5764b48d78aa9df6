"""The records that Python fills in and the engine's kernels read. They need NumPy, but not Numba.

Every field has a fixed size, addresses too, so the layout is the same in 32-bit WebAssembly.
Sets of cells have room for two words each. A variant that has one uses the first half of a field.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from fourply.game.geometry import COMPILED_BITS, MAX_SIDE, Geometry
from fourply.heuristics.planes import Plane

Record = Any  # one element of a NumPy structured array, which Numba passes as a pointer

ENGINE_LANES = 8
NO_NODE_LIMIT = 1 << 62
MAX_WORDS = COMPILED_BITS // 64
_ONE_WORD = (1 << 64) - 1

# The solver's record has these two groups too. shape.py and stopping.py read them.
SHAPE: list[Any] = [
    ("board", np.int64, (MAX_WORDS,)),
    ("bottom", np.int64, (MAX_WORDS,)),
    ("last_rows", np.int64, (MAX_WORDS,)),
    ("stride", np.int64),
    ("width", np.int64),
]
STOPPING = [
    ("nodes", np.int64),
    ("node_limit", np.int64),
    ("next_check", np.int64),  # in nodes
    ("stop", np.int64, (1,)),  # set by another thread, or by the poll
    ("poll_address", np.int64),  # of a C function to call now and then, or 0
]

SEGMENT = np.dtype(
    [
        ("starts", np.int64, ENGINE_LANES * MAX_WORDS),
        ("steps", np.int64, ENGINE_LANES),
        ("weights", np.float64, ENGINE_LANES),  # from X's side, so O's are negated
        ("planes", np.uint8, 48),  # each cell's, last cell first
        ("length", np.int64),
        ("ends_term", np.int64),  # until then, matches pool with those of the next segment
    ]
)

EVALUATOR = [
    ("planes", np.int64, ENGINE_LANES * MAX_WORDS * len(Plane)),  # scratch
    ("x_lanes", np.int64, ENGINE_LANES),  # -1 in X's lanes and 0 in O's
    ("own_rows", np.int64, ENGINE_LANES * MAX_WORDS),
    ("needs_threats", np.int64),
    *SHAPE,
]

MAX_PLIES = COMPILED_BITS
NO_COLUMN = -1

ENTRY_BY_WORDS = {
    words: np.dtype(
        [
            ("key", np.int64, (words,)),
            ("lower", np.float64),  # the bounds hold at `depth` alone
            ("upper", np.float64),
            ("generation", np.int32),  # an entry from an earlier search counts as empty
            ("depth", np.int16),
            ("column", np.int16),
        ]
    )
    for words in (1, 2)
}

SEARCH = np.dtype(
    [
        *EVALUATOR,
        ("program_address", np.int64),
        ("program_length", np.int64),
        ("table_address", np.int64),
        ("table_size", np.int64),  # a power of two
        ("generation", np.int64),
        ("cells", np.int64),
        # Kernels number columns by preference: centre first.
        ("column_masks", np.int64, MAX_SIDE * MAX_WORDS),
        *STOPPING,
        ("may_stop", np.int64),
        ("aborted", np.int64),
        ("leaves", np.int64),
        # By side and cell, how often a move there cut off. The last is read for a full column.
        ("history", np.int64, (2, COMPILED_BITS + 1)),
        ("ranks", np.int64, (MAX_PLIES, MAX_SIDE)),  # by ply and column; 0 once tried
        ("lines", np.int8, (MAX_PLIES, MAX_PLIES)),  # the best from each ply, up to NO_COLUMN
        ("best_line", np.int8, MAX_PLIES),  # these three are of the last finished iteration
        ("best_value", np.float64),
        ("depth", np.int64),
    ],
    align=True,
)


def halves(cells: int) -> tuple[int, int]:
    """A set of cells as two int64s, the low one first."""
    if cells < 1 << 63:
        return cells, 0
    low, high = cells & _ONE_WORD, cells >> 64
    return low - (low >> 63 << 64), high - (high >> 63 << 64)


def pack_cells(field: Any, items: Sequence[Sequence[int]], words: int) -> None:
    """Fill a field for `lanes.loader`. Each item is a set of cells for each of its lanes."""
    by_word = np.array([list(map(halves, item)) for item in items]).transpose(0, 2, 1)[:, :words]
    field[: by_word.size] = by_word.ravel()


def set_shape(record: Record, geometry: Geometry) -> None:
    for name, _, *is_cells in SHAPE:
        value = getattr(geometry, name)
        record[name] = halves(value) if is_cells else value
