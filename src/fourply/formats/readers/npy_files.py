"""NumPy's .npy files, read a few rows at a time. Nothing in one is ever unpickled."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator
from itertools import chain
from tokenize import TokenError
from typing import Any

from fourply.formats.forms import Found, Hints, attempt
from fourply.formats.readers.records import positions_in, read_value
from fourply.support.errors import InputError

_MAGIC = b"\x93NUMPY"
_ROWS_AT_ONCE = 2048  # more than any one position has, so the first rows show what the array holds
_MOST_ROW_BYTES = 20_000
_ADVICE = "Save the boards again with numpy.save, as an array of numbers."


def array_behind(text: object) -> io.BufferedReader | None:
    """The bytes behind an unread text stream, if they are a NumPy array."""
    stream = getattr(text, "buffer", None)
    is_array = isinstance(stream, io.BufferedReader) and stream.peek(6).startswith(_MAGIC)
    return stream if is_array else None


def read_array(stream: io.BufferedReader, hints: Hints) -> Iterator[Found]:
    """Each position, numbered from 1. An array means what the same lists would in JSON."""
    number = 0
    try:
        blocks = _blocks(stream)
        first = next(blocks, [])
        is_many = first and (isinstance(first[0], str) or positions_in(first, hints) is not None)
        values = chain(first, chain.from_iterable(blocks)) if is_many or not first else [first]
        for number, value in enumerate(values, 1):
            yield number, attempt(read_value, value, hints)
        if next(blocks, None):
            raise InputError(f"The array is too long to be one position. {_ADVICE}")
    except InputError as error:
        yield number + 1, error


def _blocks(stream: io.BufferedReader) -> Iterator[list[Any]]:
    import numpy as np
    from numpy.lib import format as npy

    try:
        is_first_version = npy.read_magic(stream) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, is_by_column, kind = read_header(stream)
    except (ValueError, TypeError, SyntaxError, TokenError):
        raise InputError(f"The NumPy file is damaged. {_ADVICE}") from None
    if kind.hasobject:
        raise InputError(f"The array holds Python objects, which are not safe to load. {_ADVICE}")
    count, *row_shape = shape or (1,)
    row_bytes = kind.itemsize * math.prod(row_shape)
    if not 0 < row_bytes <= _MOST_ROW_BYTES or min(shape, default=0) < 0:
        raise InputError(f"An array shaped {shape} holds no boards. {_ADVICE}")
    if is_by_column and not stream.seekable():
        raise InputError("An array in Fortran order cannot be read from a pipe. Name its file.")
    start = stream.tell() if is_by_column else 0
    for done in range(0, count, _ROWS_AT_ONCE):
        rows = min(_ROWS_AT_ONCE, count - done)
        if is_by_column:  # each cell has a run of its own, with a value for every board
            data = b"".join(
                _read_at(
                    stream, start + (cell * count + done) * kind.itemsize, rows * kind.itemsize
                )
                for cell in range(math.prod(row_shape))
            )
        else:
            data = stream.read(rows * row_bytes)
        whole = len(data) // row_bytes
        if whole == rows or (whole and not is_by_column):
            cells = np.frombuffer(data[: whole * row_bytes], kind)
            yield _plain(cells.reshape((whole, *row_shape), order="F" if is_by_column else "C"))
        if whole < rows:
            raise InputError(f"The NumPy file is cut short: it should have {count:,} rows.")


def _read_at(stream: io.BufferedReader, place: int, size: int) -> bytes:
    stream.seek(place)
    return stream.read(size)


def _plain(block: Any) -> list[Any]:
    """The rows as JSON would have them."""
    if names := block.dtype.names:
        columns = [_plain(block[name]) for name in names]
        return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
    if block.ndim == 4 and 1 in (block.shape[1], block.shape[3]):  # a network's one channel
        block = block[:, 0] if block.shape[1] == 1 else block[..., 0]
    if block.dtype.kind == "S":
        import numpy as np

        block = np.strings.decode(block, "latin-1")
    elif block.dtype.kind == "b" and block.ndim > 1:
        block = block.astype(int)
    elif block.dtype.kind == "f" and (abs(block) < 2**14).all():
        block = block if (block % 1).any() else block.astype(int)
    rows: list[Any] = block.tolist()
    return rows
