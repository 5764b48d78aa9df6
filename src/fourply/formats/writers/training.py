"""Training data: positions with every column's exact score, written a row at a time."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, BinaryIO, Literal

from fourply.formats.boards.layouts import kaggle_cells
from fourply.formats.forms import Form
from fourply.formats.moves import move_string
from fourply.formats.writers.positions import (
    NO_MOVE,
    TABLE_HEADER,
    VERSION,
    ScoredBoard,
    own_fields,
    text_of,
)
from fourply.game.geometry import STANDARD, Geometry
from fourply.support.errors import InputError

Kind = Literal["csv", "jsonl", "npy"]
Write = Callable[[ScoredBoard], None]


def training_writer(kind: Kind, stream: BinaryIO) -> AbstractContextManager[Write]:
    """After each row, the stream holds a whole file. For npy it must be seekable."""
    return {"csv": _csv, "jsonl": _jsonl, "npy": _npy}[kind](stream)


@contextmanager
def _jsonl(stream: BinaryIO) -> Iterator[Write]:
    def write(position: ScoredBoard) -> None:
        board = position.board
        seen = {"board": kaggle_cells(board), "to_move": board.to_move}
        scores = {"score": position.score, "scores": position.scores(None)}
        stream.write(f"{json.dumps({**own_fields(position), **seen, **scores})}\n".encode())

    yield write


@contextmanager
def _csv(stream: BinaryIO) -> Iterator[Write]:
    rules: Geometry | None = None

    def write(position: ScoredBoard) -> None:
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

    if not stream.seekable() or "a" in getattr(stream, "mode", ""):
        raise InputError("A NumPy array goes to a file, and not to a pipe or a device.")
    rules: Geometry | None = None
    count = 0

    @cache
    def row_type(geometry: Geometry) -> np.dtype[Any]:
        return np.dtype(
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

    @cache
    def empty_header(geometry: Geometry) -> bytes:
        fields = {"descr": row_type(geometry).descr, "fortran_order": False, "shape": (0,)}
        npy.write_array_header_1_0(text := io.BytesIO(), fields)
        return text.getvalue()

    def write(position: ScoredBoard) -> None:
        nonlocal rules, count
        board = position.board
        _require_same(position, rules := rules or board.geometry)
        cells = np.reshape(kaggle_cells(board), (board.height, board.width))
        seen = move_string(board), position.ordered, cells, 1 + board.ply % 2
        row = (*seen, position.score, position.scores(NO_MOVE), VERSION)
        record = np.array(row, row_type(rules)).tobytes()
        count += 1
        # NumPy pads a header so that the count can grow, so it is written again in place.
        shape = b"(%d,), }" % count
        header = empty_header(rules).replace(b"(0,), }".ljust(len(shape)), shape)
        stream.write(record if count > 1 else header + record)
        stream.seek(0)
        stream.write(header)
        stream.seek(0, io.SEEK_END)

    yield write
    if not count:
        stream.write(empty_header(STANDARD))


def _require_same(position: ScoredBoard, rules: Geometry) -> None:
    if position.board.geometry is not rules:
        raise InputError(
            f"The board is {position.board.geometry}, and the rows before it are {rules}. "
            "Write JSON Lines to mix sizes."
        )
