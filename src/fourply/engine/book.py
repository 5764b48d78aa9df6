"""An opening book: the exact score of every unfinished position up to some ply, and its file.

The file is `HEADER`, then a zlib stream, then the SHA-256 of both. The stream holds the gaps
between the sorted keys as little-endian int64s, and then the scores as int8s. A position and its
mirror image share the smaller of their keys.
"""

from __future__ import annotations

import hashlib
import struct
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from fourply.engine.errors import BookError
from fourply.game.geometry import Geometry, geometry_of
from fourply.support.files import PathLike, read_bytes

SHIPPED_BOOK = Path(__file__).with_name("7x6.book")
MAGIC, VERSION = b"FOURPLY-BOOK", 1
HEADER = struct.Struct("<12sHBBBQ")  # magic, version, width, height, plies, positions
_CHECKSUM_BYTES = 32

Words = NDArray[np.int64]
Bits = TypeVar("Bits", int, Words)


def book_key(geometry: Geometry, mover: Bits, filled: Bits) -> Bits:
    key = geometry.key(mover, filled)
    mirror = key & 0
    for shift in range(0, geometry.width * geometry.stride, geometry.stride):
        mirror = (mirror << geometry.stride) | ((key >> shift) & ((1 << geometry.stride) - 1))
    smaller: Bits = key + (mirror - key) * (mirror < key)
    return smaller


@dataclass(frozen=True, eq=False)
class Book:
    geometry: Geometry
    plies: int
    keys: Words  # sorted
    scores: NDArray[np.int8]
    name: str = "The book"

    def covers(self, geometry: Geometry, filled: int) -> bool:
        return geometry is self.geometry and filled.bit_count() <= self.plies

    def score(self, mover: int, filled: int) -> int:
        """The score of an unfinished position that the book covers."""
        key = book_key(self.geometry, mover, filled)
        index = self.keys.searchsorted(key)
        if index == len(self.keys) or self.keys[index] != key:
            raise BookError(_damaged(self.name, "a position is missing"))
        return int(self.scores[index])

    def scores_of(self, keys: Words) -> NDArray[np.int8]:
        """The same for many positions, each given by its `book_key`."""
        indices = self.keys.searchsorted(keys)
        if (indices == len(self.keys)).any() or (self.keys[indices] != keys).any():
            raise BookError(_damaged(self.name, "a position is missing"))
        return self.scores[indices]

    def to_bytes(self) -> bytes:
        size = self.geometry.width, self.geometry.height
        header = HEADER.pack(MAGIC, VERSION, *size, self.plies, len(self.keys))
        gaps = np.diff(self.keys, prepend=0).astype("<i8")
        content = header + zlib.compress(gaps.tobytes() + self.scores.tobytes(), 9)
        return content + hashlib.sha256(content).digest()


def load_book(path: PathLike) -> Book:
    data, name = read_bytes(path), f"The book {path}"
    content, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if not data.startswith(MAGIC):
        raise BookError(_damaged(name, "it does not begin as a Fourply book does"))
    if len(content) < HEADER.size or hashlib.sha256(content).digest() != checksum:
        raise BookError(_damaged(name, "its checksum does not match"))
    _, version, width, height, plies, count = HEADER.unpack_from(content)
    if version != VERSION:
        raise BookError(f"{name} has version {version}, and this Fourply reads {VERSION}. Upgrade.")
    try:
        stream = zlib.decompress(content[HEADER.size :])
        keys = np.frombuffer(stream, "<i8", count).cumsum()
        scores = np.frombuffer(stream, np.int8, count, offset=keys.nbytes)
        return Book(geometry_of(width, height), plies, keys, scores, name)
    except (zlib.error, ValueError, OverflowError):
        raise BookError(_damaged(name, "its content does not match its header")) from None


@cache
def shipped_book() -> Book:
    return load_book(SHIPPED_BOOK)


def _damaged(name: str, cause: str) -> str:
    return f"{name} is damaged: {cause}. Restore it, or make it again with `fourply book build`."
