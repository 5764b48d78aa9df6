"""Books and journals of version 1, which name each position by its key.

After the header, a zlib stream holds the gaps between the sorted keys as little-endian int64s, and
then the scores as int8s.
"""

from __future__ import annotations

import zlib

import numpy as np

from fourply.engine.book_file import CHECKSUM_BYTES, HEADER, MISMATCH, book_bytes, damaged
from fourply.engine.book_tables import table_of
from fourply.engine.masks import Words, columns_of, stone_counts
from fourply.game.geometry import Geometry, geometry_of


def upgraded(data: bytes, name: str) -> bytes:
    """The same book in the present format."""
    _, _, width, height, plies, count = HEADER.unpack_from(data)
    try:
        geometry, stream = geometry_of(width, height), data[HEADER.size : -CHECKSUM_BYTES]
        stream = zlib.decompress(stream)
        keys = np.frombuffer(stream, "<i8", count).cumsum()
        scores = np.frombuffer(stream, np.int8, count, offset=keys.nbytes)
        movers, filled = stones_of_keys(geometry, keys)
        stones = stone_counts(filled)
        if stones.max() > plies:
            raise ValueError
        tables = (
            table_of(geometry, ply, movers[rows], filled[rows], scores[rows]).tobytes()
            for ply in range(plies + 1)
            for rows in [stones == ply]
        )
        return book_bytes(geometry, count, tables, effort=1)
    except (zlib.error, ValueError, OverflowError, LookupError):
        raise damaged(name, MISMATCH) from None


def stones_of_keys(geometry: Geometry, keys: Words) -> tuple[Words, Words]:
    """Undo `Geometry.key`. Adding 1 to a column's part of it sets the bit above the top stone."""
    filled = np.zeros_like(keys)
    for place, column in enumerate(columns_of(geometry, keys + geometry.bottom)):
        heights = np.frexp(column)[1].astype(np.int64) - 1
        filled |= (1 << heights) - 1 << place * geometry.stride
    return keys - filled, filled
