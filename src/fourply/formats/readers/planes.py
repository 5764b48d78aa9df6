"""Planes and signed boards, as networks take them. They may not say which side moved first."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from fourply.formats.boards.grids import Rows, board_from_rows
from fourply.formats.boards.layouts import (
    rows_from_kaggle,
    rows_from_openspiel,
    rows_from_pettingzoo,
)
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


def read_openspiel(tensor: Any, hints: Hints) -> Reading:
    """The planes are X, O and empty. An egocentric tensor has O first when X is the observer."""
    rows = rows_from_openspiel(tensor, hints.width, hints.height)
    is_egocentric = hints.form is Form.OPENSPIEL_EGOCENTRIC
    form = Form.OPENSPIEL_EGOCENTRIC if is_egocentric else Form.OPENSPIEL
    if hints.form is Form.OPENSPIEL or hints.first in ("1", "2", "x", "o"):
        return read_rows(rows, hints, form)

    def board(first: str) -> Board:
        return read_rows(rows, replace(hints, first=first), form).board

    firsts = _firsts(rows)
    (first, found), *others = playable(firsts[::-1] if is_egocentric else firsts, board).items()
    reading = sized(found, form, hints)
    if not is_egocentric and first == "2":
        said = "Only plane 1 can have moved first, so the tensor is egocentric."
        return reading._replace(form=Form.OPENSPIEL_EGOCENTRIC).noting(said)
    if not is_egocentric and others and others[0][1] != found:
        return reading.noting(
            "Assuming that plane 0 is X. If the tensor is egocentric, the sides are the other way "
            "round: pass --from openspiel-egocentric."
        )
    return reading


def read_signed(cells: list[Any], hints: Hints) -> Reading:
    """A board of 1 and -1, flat or in rows. The 1 may be the first player, or the side to move."""
    if not all(isinstance(row, list) for row in cells):
        flat = rows_from_kaggle([2 if c == -1 else c for c in cells], hints.width, hints.height)
        cells = [[{None: 0, Player.X: 1, Player.O: -1}[cell] for cell in row] for row in flat]
    rows = [[{0: None, 1: Player.X, -1: Player.O}[cell] for cell in row] for row in cells]

    def board(first: str) -> Board:
        return read_rows(rows, replace(hints, first=first), Form.DIAGRAM).board

    if hints.first in ("1", "2", "-1"):
        return sized(board("1" if hints.first == "1" else "2"), Form.DIAGRAM, hints)
    (first, found), *others = playable(_firsts(rows), board).items()
    said = f"Only {1 if first == '1' else -1} can have moved first, and is X."
    if others:
        said = "Assuming that 1 moved first, and is X. If -1 did, pass --first 2."
    return sized(found, Form.DIAGRAM, hints).noting(said)


def _firsts(rows: Rows) -> list[str]:
    """Which of the two kinds of stone may have moved first, by their counts."""
    one, two = (sum(row.count(player) for row in rows) for player in PLAYERS)
    return ["1"] * (one >= two) + ["2"] * (one <= two)
