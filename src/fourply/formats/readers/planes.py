"""PettingZoo observations, whose planes do not say which side moved first."""

from __future__ import annotations

from typing import Any

from fourply.formats.boards.grids import board_from_rows
from fourply.formats.boards.layouts import rows_from_pettingzoo
from fourply.formats.forms import Form, Hints, Reading
from fourply.formats.readers.diagrams import playable, read_rows, sized
from fourply.game.board import Board
from fourply.game.player import PLAYERS, Player


def read_pettingzoo(planes: Any, mask: Any, hints: Hints) -> Reading:
    """Plane 0 is the observer's, who may not be the mover. Then the mask allows no column."""
    rows = rows_from_pettingzoo(planes, Player.X)
    if hints.first in ("1", "2"):
        return read_rows(rows, hints, Form.PETTINGZOO)

    def board(observer: Player) -> Board:
        return board_from_rows(rows_from_pettingzoo(planes, observer), connect=hints.connect)

    own, other = (sum(row.count(player) for row in rows) for player in PLAYERS)
    is_told = isinstance(mask, list) and None in rows[0]
    observers = PLAYERS[::-1] if is_told and not any(mask) else PLAYERS
    boards = [*playable(observers if own == other else [PLAYERS[own < other]], board).values()]
    reading = sized(boards[0], Form.PETTINGZOO, hints)
    if boards[0] != boards[-1] and not is_told:
        return reading.noting("Assuming that plane 0 is the side to move. If not, pass --first 2.")
    return reading
