"""The memory of a depth-limited search: its table and its move lists."""

from __future__ import annotations

from fourply.kernels.bitboard import SCRAMBLER, position_key, threats
from fourply.kernels.jit import inline
from fourply.kernels.lanes import popcount
from fourply.kernels.memory import array_at
from fourply.kernels.records import ENTRY, NO_COLUMN, Record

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
