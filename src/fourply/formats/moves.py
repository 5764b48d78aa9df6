"""Move strings: `4453`, or with the columns separated, `4,4,5,3`."""

from __future__ import annotations

import re

from fourply.game.board import Board
from fourply.game.errors import NoSuchColumnError
from fourply.support.errors import InputError

_SEPARATOR = re.compile(r"[\s,;]+|(?<=\d)-(?=\d)")
_COLUMN = re.compile(r"[0-9]{1,2}")


def move_string(board: Board) -> str:
    """The board's moves as `parse_position` reads them, with commas above 9 columns.

    >>> move_string(Board([4, 4, 5])), move_string(Board([10, 1], width=12))
    ('445', '10,1')
    """
    return ("," if board.width > 9 else "").join(map(str, board.moves))


def parse_moves(text: str, width: int) -> list[int]:
    """The columns that a move string names. Whether they can be played is the board's to say."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    words = [word for word in _SEPARATOR.split(text) if word]
    if len(words) == 1 and width <= 9:
        words = list(words[0])
    return [_column(word, number, width) for number, word in enumerate(words, 1)]


def _column(word: str, number: int, width: int) -> int:
    if not _COLUMN.fullmatch(word):
        form = "with commas between them, as in 10,4,4" if width > 9 else "as in 4453 or 4,4,5,3"
        shown = word if len(word) <= 20 else f"{word[:20]}..."
        raise InputError(f"Move {number}: {shown!r} is not a column. Write the columns {form}.")
    if int(word) == 0:
        raise NoSuchColumnError(
            f"Move {number}: there is no column 0, because columns count from 1. "
            "If these count from 0, add 1 to each."
        )
    return int(word)
