"""The opening book as text, read with the standard library alone."""

from __future__ import annotations

import struct
import zlib
from base64 import b64decode, b64encode
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from fourply.game.geometry import Geometry


def book_text(keys: Sequence[int], scores: Sequence[int]) -> str:
    """The gaps between the sorted keys, and then the scores, compressed."""
    gaps = (later - earlier for earlier, later in pairwise([0, *keys]))
    packed = struct.pack(f"<{len(keys)}q{len(keys)}b", *gaps, *scores)
    return b64encode(zlib.compress(packed)).decode()


class CarriedBook:
    """Exact scores. A position and its mirror image share the smaller of their keys."""

    def __init__(self, geometry: Geometry, text: str) -> None:
        packed = zlib.decompress(b64decode(text))
        count = len(packed) // struct.calcsize("<qb")
        numbers = struct.unpack(f"<{count}q{count}b", packed)
        self.geometry = geometry
        self._keys, self._scores = list(accumulate(numbers[:count])), numbers[count:]

    def score(self, mover: int, filled: int) -> int | None:
        key, stride = self.geometry.key(mover, filled), self.geometry.stride
        mirror = 0
        for column in range(self.geometry.width):
            mirror = (mirror << stride) | ((key >> column * stride) & ((1 << stride) - 1))
        key = min(key, mirror)
        index = bisect_left(self._keys, key)
        return self._scores[index] if key in self._keys[index : index + 1] else None
