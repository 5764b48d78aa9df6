"""Move strings: `4453`, `4,4,5,3`, `ddec`, `1. d1 d2 2. e1 c1`, `R4 Y4`, or a link."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from fourply.formats.fields import with_rules
from fourply.formats.forms import Form, Hints, Reading, quoted
from fourply.formats.lines import require_short
from fourply.formats.links import is_link, link_in
from fourply.formats.named_moves import checked_turns, named_moves
from fourply.game.board import Board
from fourply.game.errors import IllegalMoveError, NoSuchColumnError
from fourply.support.errors import InputError

_SEPARATOR = re.compile(r"[\s,;]+|(?<=[^\W_])-(?=[^\W_])|(?<=[^\W_]) - ")
_COLUMN = re.compile(r"[0-9]{1,2}")
_SEVERAL_COLUMNS = re.compile(r"[1-9]{2,}")
_CELL = re.compile(r"([a-z])([0-9]{1,2})?")
_CELLS = re.compile(r"(?:[a-z][0-9]{1,2})+")
_WRAPPED = re.compile(r"""\[(.*)\]|\((.*)\)|=?"(.*)"|'(.*?)'?""", re.DOTALL)
_NUMBERED = re.compile(r"1[.)](?![0-9]*$)")
_MOVE_NUMBER = re.compile(r"(?<![\w.])([0-9]{1,3})(?:\.+|\))")
_NOT_MOVES = re.compile(rf"{_MOVE_NUMBER.pattern}|[!?+]|(?<!\S)(?:1-0|0-1|1/2-1/2|\*)$")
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
    return read_moves(text, hints).board


def read_moves(text: str, hints: Hints, form: Form = Form.MOVES) -> Reading:
    columns, hints, notes = _parsed(text, hints)
    return Reading(board_of_columns(columns, hints), form, True, tuple(notes))


def board_of_columns(columns: Sequence[int], hints: Hints) -> Board:
    try:
        return Board(columns, width=hints.width, height=hints.height, connect=hints.connect)
    except IllegalMoveError as error:
        if hints.zero_based:
            raise type(error)(f"{error} This message counts columns from 1.") from None
        raise


def count_moves(text: str, hints: Hints) -> int | None:
    """How many moves the text has, or None if it is not a move string."""
    try:
        return len(_parsed(text, hints)[0])
    except InputError:
        return None


def is_rounded(text: str) -> bool:
    return _ROUNDED.fullmatch(text.lower()) is not None


def _parsed(text: str, hints: Hints) -> tuple[list[int], Hints, list[str]]:
    """The columns that a text names, from 1, with the rules and the notes that go with them."""
    text, notes = require_short(text).strip(), list[str]()
    if is_link(text):
        link = link_in(text)
        hints, notes = with_rules(link.parameters, hints)
        text = link.moves
        if link.has_words_around:
            notes.append("Read the link, and passed over the words around it.")
        if "ply" in link.parameters:
            notes.append("The link shows an earlier move. Its whole game is read.")
    elif len(text) > 2 and not text.isdigit() and (named := named_moves(text, hints.width)):
        notes = checked_turns(named)
        columns = _columns([column for _, column in named], hints, notes)
        if named[0][1].isdigit() and not hints.zero_based and hints.width not in columns:
            notes.append("Assuming that columns count from 1. If not, pass --zero-based.")
        return columns, hints, notes
    elif wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[wrapped.lastindex or 0].strip()
    return _columns(_words(text.lower(), hints, notes), hints, notes), hints, notes


def _words(text: str, hints: Hints, notes: list[str]) -> list[str]:
    if is_rounded(text) and not (hints.zero_based and text.isdigit()):
        raise InputError(
            f"A spreadsheet turned these moves into the number {text[:40].upper()}, and the last "
            "digits are lost. Format the column as text, and enter the moves again."
        )
    if whole := _WHOLE_FLOAT.fullmatch(text):
        text = whole[1]
    elif _NUMBERED.match(text):
        numbers = [int(number) for number in _MOVE_NUMBER.findall(text)]
        if skips := [b for a, b in pairwise(numbers) if b - a not in (0, 1)]:
            notes.append(f"The move numbers jump to {skips[0]}. Is a move missing?")
        text = " ".join(_NOT_MOVES.sub(" ", text).split())
    elif finished := _RESULT.fullmatch(text):
        text = finished[1]
    words = [word for word in _SEPARATOR.split(_QUOTED.sub(r"\2", text)) if word]
    if len(words) == 1 and _CELLS.fullmatch(words[0]):
        return [found[0] for found in _CELL.finditer(words[0])]
    return list(words[0]) if len(words) == 1 and (hints.width <= 9 or words[0].isalpha()) else words


def _columns(words: list[str], hints: Hints, notes: list[str]) -> list[int]:
    if words and words[0][0].isalpha():
        return _lettered(words, hints, notes)
    return [_numbered(word, number, hints) for number, word in enumerate(words, 1)]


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


def _lettered(words: list[str], hints: Hints, notes: list[str]) -> list[int]:
    """The first stone lands on the bottom row, so its number shows how rows are counted."""
    bottom, step, counting = 1, 1, "1 at the bottom"
    if hints.height > 1 and words[0][1:] in (str(hints.height), "0"):
        bottom = int(words[0][1:])
        step, counting = (-1, "1 at the top") if bottom else (1, "0 at the bottom")
        notes.append(f"The first stone is on {words[0]}, so rows count from {counting}.")
    columns, heights = [], Counter[int]()
    for number, word in enumerate(words, 1):
        cell = _CELL.fullmatch(word)
        if not cell or (column := ord(cell[1]) - ord("a") + 1) > hints.width:
            raise _not_a_column(word, number, hints)
        row = bottom + step * heights[column]
        heights[column] += 1
        if cell[2] and int(cell[2]) != row and heights[column] <= hints.height:
            raise IllegalMoveError(
                f"Move {number}: a stone in column {cell[1]} lands on {cell[1]}{row}, not {word}. "
                f"Rows count from {counting}. Is a move missing?"
            )
        columns.append(column)
    return columns


def _not_a_column(word: str, number: int, hints: Hints) -> InputError:
    wide = hints.width > 9
    form = "with commas between them, as in 10,4,4" if wide else "as in 4453, 4,4,5,3 or ddec"
    return InputError(f"Move {number}: {quoted(word)} is not a column. Write the columns {form}.")
