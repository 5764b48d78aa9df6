"""An opening book's bytes. docs/solver.md draws the format.

Each ply's scores, one for each of its slots, are cut into blocks that are compressed and checked
one by one. A look-up therefore inflates only the block that it needs.
"""

from __future__ import annotations

import hashlib
import struct
import zlib
from collections.abc import Iterable
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from fourply.engine.errors import BookError
from fourply.game.geometry import Geometry, geometry_of

MAGIC, VERSION = b"FOURPLY-BOOK", 2
HEADER = struct.Struct("<12sHBBBQ")  # magic, version, width, height, plies, positions
BLOCK_SLOTS = 1 << 13
CHECKSUM_BYTES = 32
MISMATCH = "its content does not match its header"
_BAD_CHECKSUM = "its checksum does not match"
_COUNTS_AT = HEADER.size + 1  # after the line length


class BookFile(NamedTuple):
    name: str
    geometry: Geometry
    plies: int
    positions: int
    data: bytes
    first_blocks: list[int]  # of each ply
    starts: list[int]  # of each block in `data`, and the end of the last
    crcs: tuple[int, ...]

    def block(self, ply: int, number: int, length: int) -> bytes:
        index = self.first_blocks[ply] + number
        if index >= self.first_blocks[ply + 1]:
            raise damaged(self.name, MISMATCH)
        packed = self.data[self.starts[index] : self.starts[index + 1]]
        if zlib.crc32(packed) != self.crcs[index]:
            raise damaged(self.name, _BAD_CHECKSUM)
        try:
            scores = zlib.decompress(packed, -zlib.MAX_WBITS, BLOCK_SLOTS)
        except zlib.error:
            raise damaged(self.name, MISMATCH) from None
        if len(scores) != length:
            raise damaged(self.name, MISMATCH)
        return scores


def checked_version(data: bytes, name: str) -> int:
    """The version of a book that is whole. Every version begins and ends alike."""
    content, checksum = memoryview(data)[:-CHECKSUM_BYTES], data[-CHECKSUM_BYTES:]
    if not data.startswith(MAGIC):
        raise damaged(name, "it does not begin as a Fourply book does")
    if len(content) < HEADER.size or hashlib.sha256(content).digest() != checksum:
        raise damaged(name, _BAD_CHECKSUM)
    version: int = HEADER.unpack_from(data)[1]
    if not 1 <= version <= VERSION:
        raise BookError(
            f"{name} has version {version}, and this Fourply reads up to {VERSION}. Upgrade."
        )
    return version


def parse_book(data: bytes, name: str) -> BookFile:
    """It reads and checks the header and the list of blocks, and no more."""
    try:
        _, _, width, height, plies, positions = HEADER.unpack_from(data)
        firsts = [0, *accumulate(struct.unpack_from(f"<{plies + 1}I", data, _COUNTS_AT))]
        list_at, count = _COUNTS_AT + 4 * (plies + 1), firsts[-1]
        *numbers, crc = struct.unpack_from(f"<{2 * count + 1}I", data, list_at)
        crc_at = list_at + 8 * count
        starts = list(accumulate(numbers[:count], initial=crc_at + 4))
        if zlib.crc32(data[:crc_at]) != crc or starts[-1] + CHECKSUM_BYTES != len(data):
            raise damaged(name, _BAD_CHECKSUM)
        geometry = geometry_of(width, height, data[HEADER.size])
    except BookError:
        raise
    except (struct.error, ValueError):
        raise damaged(name, MISMATCH) from None
    return BookFile(name, geometry, plies, positions, data, firsts, starts, tuple(numbers[count:]))


def book_bytes(
    geometry: Geometry, positions: int, tables: Iterable[bytes], effort: int = 9
) -> bytes:
    """Each table has the scores of one ply's slots. `effort` is zlib's level."""
    plies = [[_deflated(block, effort) for block in _blocks(table)] for table in tables]
    blocks = list(chain.from_iterable(plies))
    numbers = [*map(len, plies), *map(len, blocks), *map(zlib.crc32, blocks)]
    head = HEADER.pack(MAGIC, VERSION, geometry.width, geometry.height, len(plies) - 1, positions)
    head += struct.pack(f"<B{len(numbers)}I", geometry.connect, *numbers)
    content = b"".join([head, struct.pack("<I", zlib.crc32(head)), *blocks])
    return content + hashlib.sha256(content).digest()


def filler(geometry: Geometry, ply: int) -> int:
    """What the slots of finished and impossible positions hold.

    It is the score of a win at once, which is the commonest and so compresses best.
    """
    return (geometry.size + 1 - ply) // 2


def damaged(name: str, cause: str) -> BookError:
    return BookError(
        f"{name} is damaged: {cause}. Restore it, or make it again with `fourply book build`."
    )


def _blocks(table: bytes) -> Iterable[bytes]:
    cuts = range(0, len(table) + BLOCK_SLOTS, BLOCK_SLOTS)
    return (table[start:end] for start, end in pairwise(cuts))


def _deflated(block: bytes, effort: int) -> bytes:
    # Short matches are mostly chance here, and Z_FILTERED passes them over.
    packer = zlib.compressobj(effort, wbits=-zlib.MAX_WBITS, strategy=zlib.Z_FILTERED)
    return packer.compress(block) + packer.flush()
