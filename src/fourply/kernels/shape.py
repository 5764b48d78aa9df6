"""What a variant knows of its boards: some things as it is compiled, and the rest from a record."""

from __future__ import annotations

from typing import Any, NamedTuple

from fourply.game.geometry import STANDARD
from fourply.kernels.bits import joined
from fourply.kernels.formulas import bits_type, formula
from fourply.kernels.jit import inline
from fourply.kernels.lanes import loader
from fourply.kernels.records import Record
from fourply.kernels.variants import variant_of

WORDS, CONNECT, LANES, IS_STANDARD = variant_of(__name__)
IS_WIDE = WORDS > 1

Cells = Any  # a set of cells, as game/geometry.py draws it
CELLS = bits_type(1, WORDS)
load_cells = loader(1, WORDS)


class Shape(NamedTuple):
    board: Cells
    bottom: Cells
    last_rows: Cells  # the top row, and every second one below it
    stride: int
    width: int


_STANDARD_SHAPE = tuple(getattr(STANDARD, field) for field in Shape._fields)


@inline
def shape_of(record: Record) -> Shape:
    if IS_STANDARD:
        return Shape(*_STANDARD_SHAPE)
    board, bottom = load_cells(record.board, 0), load_cells(record.bottom, 0)
    return Shape(board, bottom, load_cells(record.last_rows, 0), record.stride, record.width)


@formula
def cells_from(low: Any, high: Any) -> Cells:
    return joined(low, high) if IS_WIDE else low
