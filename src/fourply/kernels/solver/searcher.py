"""What one solver thread knows: the board's shape, the shared memory, and its own counters."""

from __future__ import annotations

import numpy as np

from fourply.kernels.records import LANES, STOPPING

MAX_EMPTIES = 64
MAX_LANES = 3 * LANES  # one a column, for the widest board
ORDERING_FEATURES = 16
FRESH_RANK = 1 << 30  # every move's rank is near this, until the move is put off to the end
BUCKET_WORDS = 2  # in the table
BUSY_WORDS = 1 << 12  # the marks that threads leave for each other
UNFINISHED = 99  # in place of a score

SEARCHER = np.dtype(
    [
        ("column_masks", np.int64, MAX_LANES),  # centre first, and 0 past the last column
        # These two are by `ordering.context`.
        ("column_ranks", np.int64, (2 * MAX_EMPTIES, MAX_LANES)),
        ("weights", np.int32, (2 * MAX_EMPTIES, ORDERING_FEATURES)),
        ("board", np.int64),
        ("bottom", np.int64),
        ("last_rows", np.int64),  # the top row, and every second one below it
        ("stride", np.int64),
        ("width", np.int64),
        ("table_address", np.int64),
        ("buckets", np.int64),
        ("busy_address", np.int64),  # 0 while the thread has the position to itself
        ("path", np.int64, (MAX_EMPTIES, 2)),  # by empty cells: each open node's code and target
        ("root_empties", np.int64),
        ("next_look_back", np.int64),  # in nodes
        ("unwind_to", np.int64),  # give up every open node with fewer empty cells than this
        *STOPPING,
    ],
    align=True,
)
