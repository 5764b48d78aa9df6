"""Training data: positions with every column's exact score, written a row at a time."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, BinaryIO, Literal

from fourply.formats.boards.layouts import kaggle_cells
from fourply.formats.forms import Form
from fourply.formats.moves import move_string
from fourply.formats.writers.positions import (
    NO_MOVE,
    TABLE_HEADER,
    VERSION,
    Position,
    own_fields,
    text_of,
)
from fourply.game.geometry import STANDARD, Geometry
from fourply.support.errors import InputError

Kind = Literal["csv", "jsonl", "npy"]
Write = Callable[[Position], None]


def training_writer(kind: Kind, stream: BinaryIO) -> AbstractContextManager[Write]:
    """However the block ends, the stream holds a whole file. For npy it must be seekable."""
    return {"csv": _csv, "jsonl": _jsonl, "npy": _npy}[kind](stream)


@contextmanager
def _jsonl(stream: BinaryIO) -> Iterator[Write]:
    def write(position: Position) -> None:
        board = position.board
        seen = {"board": kaggle_cells(board), "to_move": board.to_move}
        scores = {"score": position.score, "scores": position.scores(None)}
        stream.write(f"{json.dumps({**own_fields(position), **seen, **scores})}\n".encode())

    yield write


@contextmanager
def _csv(stream: BinaryIO) -> Iterator[Write]:
    rules: Geometry | None = None

    def write(position: Position) -> None:
        nonlocal rules
        if rules is None:
            rules = position.board.geometry
            names = ",".join(f"score_{column}" for column in rules.columns)
            stream.write(f"{TABLE_HEADER},to_move,score,{names}\n".encode())
        _require_same(position, rules)
        cells = text_of(position, Form.TABLE), position.board.to_move, position.score
        stream.write(f"{','.join(map(str, (*cells, *position.scores(''))))}\n".encode())

    yield write


@contextmanager
def _npy(stream: BinaryIO) -> Iterator[Write]:
    import numpy as np
    from numpy.lib import format as npy

    rules: Geometry | None = None
    count = 0

    def start(geometry: Geometry) -> np.dtype[Any]:
        """NumPy pads a header so that the count can grow, so it is written again in place."""
        kind = np.dtype(
            [
                ("moves", f"S{geometry.size * (1 if geometry.width <= 9 else 3)}"),
                ("ordered", "?"),
                ("board", "i1", (geometry.height, geometry.width)),
                ("to_move", "i1"),
                ("score", "i1"),
                ("scores", "i1", (geometry.width,)),
                ("version", "i1"),
            ]
        )
        header = {"descr": npy.dtype_to_descr(kind), "fortran_order": False, "shape": (count,)}
        stream.seek(0)
        npy.write_array_header_1_0(stream, header)
        return kind

    row_type = np.dtype(None)

    def write(position: Position) -> None:
        nonlocal rules, row_type, count
        board = position.board
        if rules is None:
            rules = board.geometry
            row_type = start(rules)
        _require_same(position, rules)
        cells = np.reshape(kaggle_cells(board), (board.height, board.width))
        seen = move_string(board), position.ordered, cells, 1 + board.ply % 2
        row = (*seen, position.score, position.scores(NO_MOVE), VERSION)
        stream.write(np.array(row, row_type).tobytes())
        count += 1

    try:
        yield write
    finally:
        start(rules or STANDARD)


def _require_same(position: Position, rules: Geometry) -> None:
    if position.board.geometry is not rules:
        raise InputError(
            f"The board is {position.board.geometry}, and the rows before it are {rules}. "
            "Write JSON Lines to mix sizes."
        )
