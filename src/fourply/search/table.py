"""The transposition table: what a search has learnt, for when other moves reach the same board."""

from __future__ import annotations

from typing import NamedTuple

from fourply.game.board import Board
from fourply.search.textbook import Line

MOST_ENTRIES = 400_000  # about 100 MB


class Entry(NamedTuple):
    """The result of searching a board so deep, inside the window from `alpha` to `beta`."""

    depth: int
    alpha: float
    beta: float
    value: float
    line: Line

    def settles(self, depth: int, alpha: float, beta: float) -> bool:
        """Whether a new search with this window could return `value` too."""
        if depth != self.depth:  # even a deeper value would differ from minimax's
            return False
        if self.value <= self.alpha:  # the true value is at most this
            return self.value <= alpha
        if self.value >= self.beta:  # the true value is at least this
            return self.value >= beta
        return True


class Table:
    """It keeps two halves, and forgets the older one whenever the newer is full."""

    def __init__(self) -> None:
        self._newer: dict[int, Entry] = {}
        self._older: dict[int, Entry] = {}

    def get(self, board: Board) -> Entry | None:
        key = board.key
        return self._newer.get(key) or self._older.get(key)

    def put(self, board: Board, entry: Entry) -> None:
        if 2 * len(self._newer) >= MOST_ENTRIES:
            self._newer, self._older = {}, self._newer
        self._newer[board.key] = entry
