"""The one reader of positions, which every command uses."""

from __future__ import annotations

from fourply.formats.moves import parse_moves
from fourply.game.board import Board
from fourply.game.geometry import geometry_of
from fourply.support.errors import InputError


def parse_position(text: str, *, width: int = 7, height: int = 6, connect: int = 4) -> Board:
    """The board that `text` describes. No text at all is the empty board.

    >>> parse_position("4453"), parse_position("4, 4, 5, 3")
    (Board('4453'), Board('4453'))
    """
    if not isinstance(text, str):
        raise InputError(f'A position is text, such as "4453", not {text!r}.')
    columns = parse_moves(text, geometry_of(width, height, connect).width)
    return Board(columns, width=width, height=height, connect=connect)
