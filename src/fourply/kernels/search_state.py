"""The memory of a depth-limited search: its table and its move lists."""

from __future__ import annotations

from fourply.kernels.jit import inline
from fourply.kernels.lanes import lowest_index, popcount, store, where
from fourply.kernels.memory import array_at
from fourply.kernels.records import ENTRY_BY_WORDS, Record

from .bitboard import position_key, scrambled, threats
from .shape import WORDS, Cells, load_cells, shape_of

_ENTRY = ENTRY_BY_WORDS[WORDS]
_REMEMBERED_RANK = 1 << 62
_THREAT_RANK = 1 << 54
_COLUMN_BITS = 5  # a rank ends with its column, counted down from `_COLUMNS`
_COLUMNS = (1 << _COLUMN_BITS) - 1
_THREAT_ORDER_DEPTH = 3  # nearer the leaves, counting threats costs more than it saves


@inline
def table_entry(search: Record, mover: Cells, filled: Cells) -> Record:
    """The slot where this position belongs, whatever it holds now."""
    table = array_at(search.table_address, search.table_size, _ENTRY)
    return table[(scrambled(position_key(mover, filled)) >> 40) & (search.table_size - 1)]


@inline
def holds(search: Record, entry: Record, mover: Cells, filled: Cells) -> bool:
    if load_cells(entry.key, 0) != position_key(mover, filled):
        return False
    return bool(entry.generation == search.generation)


@inline
def remember(
    search: Record, mover: Cells, filled: Cells, depth: int, lower: float, upper: float, column: int
) -> None:
    entry = table_entry(search, mover, filled)
    if entry.generation == search.generation and entry.depth > depth + 2:
        return  # the entry in place saves far more work
    store(entry.key, 0, position_key(mover, filled))
    entry.generation = search.generation
    entry.lower, entry.upper, entry.depth, entry.column = lower, upper, depth, column


@inline
def rank_moves(
    search: Record, mover: Cells, filled: Cells, ply: int, depth: int, moves: Cells, remembered: int
) -> None:
    """The table's move first, then by threats made, by past cut-offs, and from the centre."""
    shape = shape_of(search)
    for column in range(shape.width):
        move = moves & load_cells(search.column_masks, column)
        rank = search.history[ply & 1, lowest_index(move)] << _COLUMN_BITS | _COLUMNS - column
        if depth >= _THREAT_ORDER_DEPTH:
            made = threats(mover | move, shape.board & ~(filled | move), shape)
            rank += popcount(made) * _THREAT_RANK
        rank += where(column == remembered, _REMEMBERED_RANK, 0)
        search.ranks[ply, column] = where(move, rank, 0)


@inline
def next_column(search: Record, ply: int) -> int:
    """Take the best move not yet tried. Most nodes cut off early, so no full sort would pay."""
    best = 0
    for column in range(shape_of(search).width):
        best = max(best, search.ranks[ply, column])
    column = _COLUMNS - (best & _COLUMNS)
    search.ranks[ply, column] = 0
    return column
