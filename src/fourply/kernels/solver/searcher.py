"""What one solver thread knows: the board's shape, its tables, and what it has learnt of moves."""

from __future__ import annotations

import numpy as np

from fourply.game.geometry import COMPILED_BITS, MAX_SIDE
from fourply.kernels.records import MAX_WORDS, SHAPE, STOPPING

MAX_EMPTIES = COMPILED_BITS
LANE_BITS = 5  # a rank ends with the number of its lane
QUICK_FEATURES, CAREFUL_FEATURES = 9, 11
FRESH_RANK = 1 << 30  # every move's rank is near this, until the move is put off to the end
OWN_TABLE_WORDS = 1 << 16
BUSY_WORDS = 1 << 12  # the marks that threads leave for each other
UNFINISHED = 99  # in place of a score

SEARCHER = np.dtype(
    [
        ("own_table", np.int64, OWN_TABLE_WORDS),
        # The columns, centre first, one a lane.
        ("column_masks", np.int64, MAX_SIDE * MAX_WORDS),
        # These two are by `ordering.context`.
        ("column_ranks", np.int64, 2 * MAX_EMPTIES * MAX_SIDE),
        ("weights", np.int64, (2 * MAX_EMPTIES, QUICK_FEATURES + CAREFUL_FEATURES)),
        ("good_moves", np.int64, 4 * MAX_EMPTIES * MAX_WORDS),  # history.py lays them out
        (
            "last_moves",
            np.int8,
            MAX_EMPTIES,
        ),  # by empty cells: the place of the move that led there
        *SHAPE,
        ("mirror_empties", np.int64),  # with fewer, a mirror image is too rarely met to look for
        ("table_address", np.int64),
        ("table_words", np.int64),
        ("busy_address", np.int64),  # 0 while the thread has the position to itself
        # By empty cells: each open node's key and target.
        ("path_keys", np.int64, MAX_EMPTIES * MAX_WORDS),
        ("path_targets", np.int64, MAX_EMPTIES),
        ("root_empties", np.int64),
        ("next_look_back", np.int64),  # in nodes
        ("unwind_to", np.int64),  # give up every open node with fewer empty cells than this
        *STOPPING,
    ],
    align=True,
)
