"""Between a course's grid and a `Board`."""

from __future__ import annotations

import reprlib
from typing import Any

from fourply.game.board import Board, stones_of
from fourply.game.errors import GameOverError
from fourply.game.geometry import STANDARD
from fourply.game.player import Player
from fourply.grading.adapting.errors import AdapterError, ImpossibleGridError
from fourply.render.words import count_text

_UP = range(1, STANDARD.height + 1)
_BITS = {  # of grid[i][j]
    "rows from the top": [[STANDARD.bit(c, r) for c in STANDARD.columns] for r in _UP[::-1]],
    "rows from the bottom": [[STANDARD.bit(c, r) for c in STANDARD.columns] for r in _UP],
    "columns from the top": [[STANDARD.bit(c, r) for r in _UP[::-1]] for c in STANDARD.columns],
    "columns from the bottom": [[STANDARD.bit(c, r) for r in _UP] for c in STANDARD.columns],
}
LAYOUTS = tuple(_BITS)


class Grids:
    """Writes and reads the grids of one layout, with one symbol for each side."""

    def __init__(self, layout: str, empty: Any, x_piece: Any, o_piece: Any) -> None:
        self._layout, self._bits, self._empty = layout, _BITS[layout], empty
        self.pieces = {Player.X: x_piece, Player.O: o_piece}
        # A search shows the same few rows over and over, so each is worked out once.
        self._known: list[dict[tuple[Any, ...], tuple[int, int]]] = [{} for _ in self._bits]

    def written(self, board: Board) -> list[list[Any]]:
        x, filled = stones_of(board, Player.X), board.filled
        x_piece, o_piece = self.pieces.values()
        return [
            [x_piece if x & bit else o_piece if filled & bit else self._empty for bit in bits]
            for bits in self._bits
        ]

    def stones_in(self, grid: Any) -> tuple[int, int]:
        """X's stones and O's, as bitboards."""
        x = o = 0
        try:
            lines = grid.tolist() if hasattr(grid, "tolist") else grid
            for line, bits, known in zip(lines, self._bits, self._known, strict=True):
                if (cells := tuple(line)) not in known:
                    known[cells] = self._stones_along(cells, bits)
                xs, os = known[cells]
                x, o = x | xs, o | os
        except (TypeError, ValueError):
            raise AdapterError(
                f"grid_and_piece gave the grid {reprlib.repr(grid)}, and for LAYOUT = "
                f'"{self._layout}" it must be {len(self._bits)} lists of {len(self._bits[0])}'
            ) from None
        return x, o

    def _stones_along(self, cells: tuple[Any, ...], bits: list[int]) -> tuple[int, int]:
        stones = dict.fromkeys((*self.pieces.values(), self._empty), 0)
        for cell, bit in zip(cells, bits, strict=True):
            if cell not in stones:
                raise ImpossibleGridError(f"A cell holds {reprlib.repr(cell)}, which is no piece.")
            stones[cell] |= bit
        x, o, _ = stones.values()
        return x, o


class Descendants:
    """Finds the boards that follow from one, given only their stones."""

    def __init__(self, root: Board) -> None:
        self._root = root
        self._x, self._o = stones_of(root, Player.X), stones_of(root, Player.O)
        self._boards: dict[tuple[int, int], Board | None] = {(self._x, self._o): root}

    def with_stones(self, x: int, o: int) -> Board:
        """The board, by any legal order of moves."""
        filled = x | o
        if self._x & ~x or self._o & ~o:
            raise ImpossibleGridError("A piece that was there at the start is gone, or changed.")
        if (filled + STANDARD.bottom) & filled:
            raise ImpossibleGridError("A piece has an empty cell below it.")
        if x.bit_count() - o.bit_count() not in (0, 1):
            added = (x ^ self._x).bit_count(), (o ^ self._o).bit_count()
            own, other = added if self._root.to_move is Player.X else added[::-1]
            raise ImpossibleGridError(
                f"It has added {count_text(own, 'piece')} for the side that moves first in this "
                f"search, and {other} for the other."
            )
        if board := self._reached(x, o):
            return board
        if STANDARD.has_line(x) or STANDARD.has_line(o):
            raise GameOverError("The search played on after a game was won.")
        raise ImpossibleGridError("Its pieces cannot have been dropped by the two sides in turn.")

    def _reached(self, x: int, o: int) -> Board | None:
        if (x, o) in self._boards:
            return self._boards[x, o]
        filled, board = x | o, None
        last = x if filled.bit_count() % 2 else o
        tops = last & ~(filled >> 1) & ~self._root.filled
        while tops and not board:
            stone = tops & -tops
            tops ^= stone
            before = self._reached(x & ~stone, o & ~stone)
            if before and not before.is_over:
                board = before.play(column_of(stone))
        self._boards[x, o] = board
        return board


def column_of(stone: int) -> int:
    return (stone.bit_length() - 1) // STANDARD.stride + 1
