"""The memory of a depth-limited search: its counters, its table and its move lists."""

from __future__ import annotations

import numpy as np

from fourply.game.geometry import MAX_SIDE
from fourply.kernels.bitboard import SCRAMBLER, position_key, threats
from fourply.kernels.evaluation import EVALUATOR
from fourply.kernels.jit import Record, inline
from fourply.kernels.lanes import popcount
from fourply.kernels.memory import array_at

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
        ("stop", np.int64, 1),  # set by another thread
        ("may_stop", np.int64),
        ("node_limit", np.int64),
        ("aborted", np.int64),
        ("nodes", np.int64),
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

_REMEMBERED_RANK = 1 << 62
_THREAT_RANK = 1 << 48
_THREAT_ORDER_DEPTH = 3  # nearer the leaves, counting threats costs more than it saves


@inline
def table_entry(search: Record, mover: int, filled: int) -> Record:
    """The slot where this position belongs, whatever it holds now."""
    table = array_at(search.table_address, search.table_size, ENTRY)
    return table[(position_key(mover, filled) * SCRAMBLER >> 40) & (search.table_size - 1)]


@inline
def holds(search: Record, entry: Record, mover: int, filled: int) -> bool:
    return bool(entry.key == position_key(mover, filled) and entry.generation == search.generation)


@inline
def remember(
    search: Record, mover: int, filled: int, depth: int, lower: float, upper: float, column: int
) -> None:
    entry = table_entry(search, mover, filled)
    if entry.generation == search.generation and entry.depth > depth + 2:
        return  # the entry in place saves far more work
    entry.key, entry.generation = position_key(mover, filled), search.generation
    entry.lower, entry.upper, entry.depth, entry.column = lower, upper, depth, column


@inline
def rank_moves(
    search: Record, mover: int, filled: int, ply: int, depth: int, moves: int, remembered: int
) -> None:
    """The table's move first, then by threats made, by past cut-offs, and from the centre."""
    for column in range(search.width):
        move = moves & search.column_masks[column]
        rank = 0
        if move:
            rank = search.history[ply & 1, popcount(move - 1)] + search.width - column
            if column == remembered:
                rank = _REMEMBERED_RANK
            elif depth >= _THREAT_ORDER_DEPTH:
                made = threats(mover | move, search.board & ~(filled | move), search.stride)
                rank += popcount(made) * _THREAT_RANK
        search.ranks[ply, column] = rank


@inline
def next_column(search: Record, ply: int) -> int:
    """Take the best move not yet tried. Most nodes cut off early, so no full sort would pay."""
    best_rank, best = 0, NO_COLUMN
    for column in range(search.width):
        if search.ranks[ply, column] > best_rank:
            best_rank, best = search.ranks[ply, column], column
    search.ranks[ply, best] = 0
    return best
