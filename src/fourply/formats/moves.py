"""Move strings: `4453`, `4,4,5,3`, `ddec`, `1. d1 d2 2. e1 c1`, or a link with `?pos=4453`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import unquote_plus

from fourply.formats.forms import Hints, quoted
from fourply.formats.lines import require_short
from fourply.game.board import Board
from fourply.game.errors import IllegalMoveError, NoSuchColumnError
from fourply.support.errors import InputError

_SEPARATOR = re.compile(r"[\s,;]+|(?<=[^\W_])-(?=[^\W_])|(?<=[^\W_]) - ")
_COLUMN = re.compile(r"[0-9]{1,2}")
_SEVERAL_COLUMNS = re.compile(r"[1-9]{2,}")
_CELL = re.compile(r"([a-z])([0-9]{1,2})?")
_CELLS = re.compile(r"(?:[a-z][0-9]{1,2})+")
_LINK = re.compile(r"[?&#]pos=([^&#]*)")
_WRAPPED = re.compile(r"""\[(.*)\]|\((.*)\)|=?"(.*)"|'(.*?)'?""", re.DOTALL)
_NUMBERED = re.compile(r"1[.)](?![0-9]*$)")
_NOT_MOVES = re.compile(r"(?<![\w.])[0-9]{1,3}(?:\.+|\))|[!?+]|(?<!\S)(?:1-0|0-1|1/2-1/2|\*)$")
# A spreadsheet keeps 15 digits of a number. It shows the rest as an exponent, or as zeros.
_ROUNDED = re.compile(r"[0-9](?:[.,][0-9]+e[+-]?|e\+)[0-9]+|[1-9]{15}0+|[1-9][0-9]{15,}\.0+")
_WHOLE_FLOAT = re.compile(r"([0-9]+)\.0+")
_RESULT = re.compile(r"([^-]*\S)\s+(?:1-0|0-1|1/2-1/2)")  # a result's dash is no separator
_QUOTED = re.compile(r"""(["'])(\w{1,3})\1""")


class ColumnZeroError(NoSuchColumnError):
    """A 0 among moves that were taken to count from 1."""


def move_string(board: Board) -> str:
    """The board's moves as `parse_position` reads them, with commas above 9 columns.

    >>> move_string(Board([4, 4, 5])), move_string(Board([10, 1], width=12))
    ('445', '10,1')
    """
    return ("," if board.width > 9 else "").join(map(str, board.moves))


def board_of_moves(text: str, hints: Hints) -> Board:
    return board_of_columns(parse_moves(text, hints), hints)


def board_of_columns(columns: Sequence[int], hints: Hints) -> Board:
    try:
        return Board(columns, width=hints.width, height=hints.height, connect=hints.connect)
    except IllegalMoveError as error:
        if hints.zero_based:
            raise type(error)(f"{error} This message counts columns from 1.") from None
        raise


def parse_moves(text: str, hints: Hints) -> list[int]:
    """The columns that a move string names, from 1. Whether each has room is for the board."""
    text = _bare(require_short(text).strip().lower())
    if is_rounded(text) and not (hints.zero_based and text.isdigit()):
        raise InputError(
            f"A spreadsheet turned these moves into the number {text[:40].upper()}, and the last "
            "digits are lost. Format the column as text, and enter the moves again."
        )
    if whole := _WHOLE_FLOAT.fullmatch(text):
        text = whole[1]
    elif _NUMBERED.match(text):
        text = " ".join(_NOT_MOVES.sub(" ", text).split())
    elif finished := _RESULT.fullmatch(text):
        text = finished[1]
    words = [word for word in _SEPARATOR.split(_QUOTED.sub(r"\2", text)) if word]
    if len(words) == 1 and _CELLS.fullmatch(words[0]):
        words = [found[0] for found in _CELL.finditer(words[0])]
    elif len(words) == 1 and (hints.width <= 9 or words[0].isalpha()):
        words = list(words[0])
    if words and words[0][0].isalpha():
        return _lettered(words, hints)
    return [_numbered(word, number, hints) for number, word in enumerate(words, 1)]


def count_moves(text: str, hints: Hints) -> int | None:
    """How many moves the text has, or None if it is not a move string."""
    try:
        return len(parse_moves(text, hints))
    except InputError:
        return None


def is_rounded(text: str) -> bool:
    return _ROUNDED.fullmatch(text.lower()) is not None


def is_link(text: str) -> bool:
    return "://" in text or _LINK.search(text) is not None


def _bare(text: str) -> str:
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[wrapped.lastindex or 0].strip()
    if link := _LINK.search(text):
        return unquote_plus(link[1]).strip().lower()
    if is_link(text):
        raise InputError("The link holds no moves. It should end as in ?pos=4453.")
    return text


def _numbered(word: str, number: int, hints: Hints) -> int:
    if hints.width <= 9 and _SEVERAL_COLUMNS.fullmatch(word):
        raise NoSuchColumnError(
            f"Move {number}: There is no column {word[:30]}. If that is several moves, put a "
            "separator between every two moves, or none at all."
        )
    if not _COLUMN.fullmatch(word):
        raise _not_a_column(word, number, hints)
    column, least = int(word), 0 if hints.zero_based else 1
    if column < least:
        raise ColumnZeroError(
            f"Move {number}: there is no column 0, because columns count from 1. "
            "Pass --zero-based if these count from 0."
        )
    if column - least >= hints.width:
        raise NoSuchColumnError(
            f"Move {number}: There is no column {column}. "
            f"Columns count from {least} to {hints.width - 1 + least}."
        )
    return column + 1 - least


def _lettered(words: list[str], hints: Hints) -> list[int]:
    columns, heights = [], Counter[int]()
    for number, word in enumerate(words, 1):
        cell = _CELL.fullmatch(word)
        if not cell or (column := ord(cell[1]) - ord("a") + 1) > hints.width:
            raise _not_a_column(word, number, hints)
        heights[column] += 1
        if cell[2] and int(cell[2]) != heights[column] <= hints.height:
            raise IllegalMoveError(
                f"Move {number}: a stone in column {cell[1]} lands on {cell[1]}{heights[column]}, "
                f"not {word}. Rows count from 1 at the bottom. Is a move missing?"
            )
        columns.append(column)
    return columns


def _not_a_column(word: str, number: int, hints: Hints) -> InputError:
    wide = hints.width > 9
    form = "with commas between them, as in 10,4,4" if wide else "as in 4453, 4,4,5,3 or ddec"
    return InputError(f"Move {number}: {quoted(word)} is not a column. Write the columns {form}.")
