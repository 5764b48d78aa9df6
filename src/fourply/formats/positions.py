"""The one reader of positions, which every command uses. It takes text, and opens no file."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from fourply.formats.forms import Form, Found, Hints, Reading
from fourply.formats.lines import MAX_RECORD, Lines
from fourply.formats.readers.detection import read_lines
from fourply.game.board import Board
from fourply.support.errors import InputError

_MOST_LINES = 200_000  # an indented replay of the longest game on the largest board has fewer
_NOTHING = re.compile(r'(?:[\s,;\ufeff\u200b]|"")*+')
_ONE_MOVE_A_LINE = re.compile(r"\s*+(?:[1-9][ \t\r,]*+\n\s*+)++[1-9]\s*+")

_log = logging.getLogger(__name__)


def parse_position(
    text: str,
    *,
    width: int = 7,
    height: int = 6,
    connect: int = 4,
    form: str | None = None,
    zero_based: bool = False,
    first: str | None = None,
    field: str | None = None,
) -> Board:
    """The board that `text` describes, in any form. No text at all is the empty board.

    >>> parse_position("4453"), parse_position("1. d1 d2"), parse_position("330", zero_based=True)
    (Board('4453'), Board('44'), Board('441'))

    `form` overrides detection, and `first` names the stones that moved first, such as "yellow".
    `field` picks a table's column or a record's key. A form that has its own size overrides the one
    given. What had to be assumed is logged.
    """
    hints = Hints.checked(width, height, connect, form, zero_based, first, field)
    reading = read_position(text, hints)
    for note in reading.notes:
        _log.warning("%s", note)
    return reading.board


def read_position(text: str, hints: Hints | None = None, *, name: str | None = None) -> Reading:
    """The board with its form, whether its order of moves is real, and notes for the user.

    >>> read_position("... \\n.O.\\nXXO\\n", Hints.checked(width=3, height=3))[1:4]
    (<Form.DIAGRAM: 'diagram'>, False, ())

    `name` says where the text came from, for errors.
    """
    if not isinstance(text, str):
        raise InputError(f'A position is text, such as "4453", not {text!r:.80}.')
    if len(text) > MAX_RECORD:
        raise InputError(f"The text has over {MAX_RECORD:,} characters. Give just one position.")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise InputError(f"The text has over {_MOST_LINES:,} lines. Give just one position.")
    hints, has_lines = hints or Hints(), "\n" in text.strip()
    is_list = _ONE_MOVE_A_LINE.fullmatch(text) and "\t\t\t" not in text  # or a sheet's blank cells
    if is_list and hints.form in (None, Form.MOVES) and name is None:
        text, has_lines = text.replace("\n", " "), False
        hints = replace(hints, form=Form.MOVES)
    elif not has_lines and "\\n" in text and not text.lstrip().startswith(("[", "{")):
        text = text.strip().strip("'\"").replace("\\n", "\n")  # a diagram as Python shows it
    if name is None and _NOTHING.fullmatch(text):
        empty = Board(width=hints.width, height=hints.height, connect=hints.connect)
        return Reading(empty, Form.MOVES, True)
    lines = Lines(io.StringIO(text, newline=None))
    return only_reading(read_lines(lines, hints, lone=True), name, has_lines=has_lines)


def only_reading(entries: Iterator[Found], name: str | None, *, has_lines: bool = True) -> Reading:
    """The one position that a source should hold."""
    if not (found := list(islice(entries, 2))):
        raise InputError(f"{name or 'The text'} holds no position. Write [] for the empty board.")
    readings = []
    for number, reading in found:
        if isinstance(reading, InputError):
            place = f"{name}, line {number}: " if name else f"Line {number}: " * has_lines
            raise type(reading)(f"{place}{reading}") from None
        readings.append(reading)
    if len(readings) > 1:
        raise InputError(
            f"{name or 'The text'} holds more than one position: a second is on line "
            f"{found[1][0]}. Give just one. `fourply solve --file` and `fourply convert` take many."
        )
    return readings[0]
