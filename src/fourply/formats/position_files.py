"""Files of positions in any form, read a position at a time."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fourply.formats.forms import Found, Hints, Reading
from fourply.formats.lines import Lines
from fourply.formats.moves import ColumnZeroError
from fourply.formats.readers.detection import read_lines
from fourply.formats.readers.npy_files import array_behind, read_array
from fourply.game.board import Board

_MOST_NOTES = 20
_OTHERS_ARE_SUSPECT = (
    "In that case every position without a 0 is misread, one column to the left, so trust none."
)

_log = logging.getLogger(__name__)


class Entry(NamedTuple):
    """A position or what is wrong with it, and the line where it starts."""

    line: int
    board: Board | None
    error: str = ""


def read_file(
    lines: Iterable[str], hints: Hints, *, name: str | None = None, live: bool = False
) -> Iterator[Found]:
    """Each line's number, with its reading or its error. Each note is logged the first time.

    The form is told from the first hundred lines, unless the source is `live`: a pipe, whose
    writer may be waiting for an answer to the first. An open .npy file is read as one, by rows.
    """
    said: set[str] = set()
    array = array_behind(lines)
    entries = read_array(array, hints) if array else read_lines(Lines(lines, live=live), hints)
    for number, found in entries:
        for note in found.notes if isinstance(found, Reading) else ():
            if note not in said and len(said) < _MOST_NOTES:
                said.add(note)
                _log.warning("%s %d: %s", f"{name}, line" if name else "Line", number, note)
        if isinstance(found, ColumnZeroError):
            found = ColumnZeroError(f"{found} {_OTHERS_ARE_SUSPECT}")
        yield number, found


def read_positions(
    lines: Iterable[str],
    *,
    width: int = 7,
    height: int = 6,
    connect: int = 4,
    form: str | None = None,
    zero_based: bool = False,
    first: str | None = None,
    field: str | None = None,
) -> Iterator[Entry]:
    """The positions of one size. Any other is an error here, though not in `read_file`.

    >>> [entry.board for entry in read_positions(["moves;score", "4455;18", "4;-1"])]
    [Board('4455'), Board('4')]
    """
    hints = Hints.checked(width, height, connect, form, zero_based, first, field)
    for number, found in read_file(lines, hints):
        if not isinstance(found, Reading):
            yield Entry(number, None, str(found))
        elif (rules := found.board.geometry) is not (wanted := hints.geometry):
            yield Entry(number, None, f"The board is {rules}, and only {wanted} will do here.")
        else:
            yield Entry(number, found.board)
