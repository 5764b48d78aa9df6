"""Boards into one NumPy array."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fourply.formats.boards.layouts import Layout
from fourply.game.board import Board, stones_of
from fourply.game.geometry import Geometry
from fourply.game.player import Player


def array_of(boards: Sequence[Board], geometry: Geometry, layout: Layout) -> NDArray[np.int8]:
    first = [b.mover_stones if layout.mover_first else stones_of(b, Player.X) for b in boards]
    kinds = 2 * _cells([board.filled for board in boards], geometry) - _cells(first, geometry)
    array = np.array(layout.codes, np.int8)[kinds if layout.bottom_first else kinds[:, ::-1]]
    return np.ascontiguousarray(np.moveaxis(array, -1, layout.plane_axis or -1))


def _cells(masks: list[int], geometry: Geometry) -> NDArray[np.uint8]:
    """Each mask as 0s and 1s, bottom row first. It goes by bytes, as a mask may not fit a word."""
    bits = geometry.width * geometry.stride
    length = (bits + 7) // 8
    packed = np.frombuffer(b"".join(mask.to_bytes(length, "little") for mask in masks), np.uint8)
    flat = np.unpackbits(packed.reshape(-1, length), axis=1, count=bits, bitorder="little")
    return flat.reshape(-1, geometry.width, geometry.stride)[:, :, :-1].swapaxes(1, 2)
