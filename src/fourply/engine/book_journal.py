"""The scores that a build has found so far, in a file that may be cut or damaged anywhere.

Each record is 16 bytes: 12 that begin with its version and end with the score, and their CRC-32.
A record that is damaged, or is for another board or ply, is passed over.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fourply.engine.book_slots import slots_at
from fourply.engine.book_tables import Scores, slots_of
from fourply.engine.book_v1 import stones_of_keys
from fourply.engine.masks import stone_counts
from fourply.game.geometry import Geometry
from fourply.support.errors import FourplyError
from fourply.support.files import open_bytes

UNSOLVED = -128
_VERSION = 2
_BODY = struct.Struct("<7sIb")  # whose it is, the slot and the score
_BODY_V1 = struct.Struct("<3sqb")  # whose it is, the key and the score
_CRC = struct.Struct("<I")
_RECORD = struct.Struct(f"<{_BODY.size}sI")
_RECORDS_READ_AT_ONCE = 1 << 16


class Journal:
    def __init__(self, path: Path, geometry: Geometry, ply: int) -> None:
        self.path, self._geometry, self._ply = path, geometry, ply
        size = geometry.width, geometry.height
        self._owner = bytes([_VERSION, *size, geometry.connect, ply, 0, 0])
        self._owner_v1 = bytes([1, *size]) if geometry.connect == 4 else None

    def read(self) -> Scores:
        """Each slot's score, or `UNSOLVED`."""
        table = np.full(slots_at(self._geometry, self._ply).count, UNSOLVED, np.int8)
        for bodies in self._whole_records():
            slots, scores = _owned(bodies, _BODY, self._owner)
            table[slots] = scores
            keys, scores = _owned(bodies, _BODY_V1, self._owner_v1)
            if len(keys):
                movers, filled = stones_of_keys(self._geometry, keys)
                rows = stone_counts(filled) == self._ply
                slots = slots_of(self._geometry, self._ply, movers[rows], filled[rows])
                table[slots] = scores[rows]
        return table

    def add(self, slots: list[int], scores: list[int]) -> None:
        bodies = (_BODY.pack(self._owner, *found) for found in zip(slots, scores, strict=True))
        records = b"".join(body + _CRC.pack(zlib.crc32(body)) for body in bodies)
        try:
            with self.path.open("ab") as file:
                file.write(bytes(-file.tell() % _RECORD.size) + records)  # past a cut record
        except OSError as error:
            raise FourplyError(f"Cannot write {self.path}: {error.strerror}.") from None

    def _whole_records(self) -> Iterator[list[bytes]]:
        if not self.path.is_file():
            return
        with open_bytes(self.path) as file:
            while data := file.read(_RECORDS_READ_AT_ONCE * _RECORD.size):
                records = _RECORD.iter_unpack(data[: len(data) - len(data) % _RECORD.size])
                yield [body for body, crc in records if zlib.crc32(body) == crc]


def _owned(bodies: list[bytes], layout: struct.Struct, owner: bytes | None) -> NDArray[np.int64]:
    """Two rows: the positions of this owner's records, and their scores."""
    found = [layout.unpack(body)[1:] for body in bodies if owner and body.startswith(owner)]
    return np.array(found, np.int64).reshape(-1, 2).T
