"""Telling a text's form from its first lines, once, and handing the rest to that form's reader."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from fourply.formats.forms import Form, Found, Hints, Reading, attempt, quoted
from fourply.formats.lines import MAX_LINE, Line, Lines, require_short
from fourply.formats.links import holds_link, is_link
from fourply.formats.moves import count_moves
from fourply.formats.named_moves import named_moves
from fourply.formats.readers import tables
from fourply.formats.readers.blank_cells import dot_blanks
from fourply.formats.readers.diagram_cells import LEAST_SIDE, cells_of, is_heading
from fourply.formats.readers.diagram_text import (
    is_like_rows_below,
    is_rule,
    keep_marks,
    read_diagrams,
    starts_diagram,
)
from fourply.formats.readers.diagrams import SYMBOLS, is_course_board, read_course_board
from fourply.formats.readers.move_lines import read_move_lines
from fourply.formats.readers.records import is_flat_board, read_records
from fourply.support.errors import InputError

_MOST_TITLES = 10
_WORD = re.compile(r"[^\W\d_]{3}|[^\x00-\u2e7f]{2}")
# An object, a nested list, an array, a list of strings, or a list that runs on to the next line.
_JSON = re.compile(
    r"""\{|\[\s*[\[{]|[\w.]{0,9}(?:array|tensor)\(|\[\s*["'][^"']{2}|\[[^\]]*,$|\[[\s012.,]*$"""
)
_UCI_START = re.compile(r"(?i)\W*[xob]+\b")
_IN_JSON = {Form.JSON, *(f for f in Form if f.startswith(("kaggle", "pettingzoo", "openspiel")))}


def read_lines(lines: Lines, hints: Hints, *, lone: bool = False) -> Iterator[Found]:
    """Each position or error. `lone` says that the text is meant to hold just one."""
    titles: list[Line] = []
    found = _after_titles(lines, hints, titles, lone)
    for number, first in found:
        notes = (
            f"Passed over {quoted(line.text)}, as a {('title', 'remark')[line.number > number]}."
            for line in sorted(titles)[: 2 * _MOST_TITLES]
        )
        yield number, first.noting(*notes) if isinstance(first, Reading) else first
        yield from found
        break
    if lines.fault:
        yield lines.fault


def _after_titles(lines: Lines, hints: Hints, titles: list[Line], lone: bool) -> Iterator[Found]:
    header, headed = None, 0
    while (line := lines.peek()) is not None:
        may_be_diagram = header is None and hints.form in (None, Form.DIAGRAM)
        if may_be_diagram and (dot_blanks(lines, hints) or keep_marks(lines, hints)):
            return read_diagrams(lines, hints)
        try:
            if len(line.raw) <= MAX_LINE and (table := _header(line, hints)):
                header, headed = table if len(table.names) > 1 else None, len(titles)
            elif line.is_blank or is_rule(line.text[:MAX_LINE]):
                pass
            elif header is not None:
                return tables.read_table(lines, header, hints)
            elif _numbers_columns(line, titles, hints):
                break  # column numbers under rows that could not be read, and not a game
            elif reader := _reader(line, lines, hints, titles, lone):
                return reader
            elif len(titles) - headed == _MOST_TITLES:
                break
            elif _WORD.search(line.text):
                titles.append(line)
        except InputError as error:
            return iter([(line.number, error)])
        next(lines)
    # With nothing under them they were no titles, and their faults as moves are the best to tell.
    lines.put_back(titles[headed:])
    titles.clear()
    return read_move_lines(lines, hints, lone=lone)


def _header(line: Line, hints: Hints) -> tables.Table | None:
    if _JSON.match(line.text) or holds_link(line.text) or hints.form in (Form.DIAGRAM, Form.COURSE):
        return None
    table = tables.header_of(line.raw, hints.field)
    is_said_to_be_moves = hints.form in (Form.MOVES, Form.TEST_SET)
    return table._replace(names=()) if table and is_said_to_be_moves else table


def _reader(
    line: Line, lines: Lines, hints: Hints, titles: list[Line], lone: bool
) -> Iterator[Found] | None:
    """The reader for a text that starts at this line, unless the line is a title."""
    text, form = line.text, hints.form
    if form in (None, Form.DIAGRAM, *_IN_JSON) and _JSON.match(text):
        return read_records(lines, hints)
    if len(line.raw) > MAX_LINE:
        return read_move_lines(lines, hints, lone=lone)
    if form is None and is_flat_board(text, hints):
        return read_records(lines, hints)
    if form is Form.COURSE or (form is None and is_course_board(line.raw, hints)):
        return _each(lines, lambda line: read_course_board(require_short(line.raw), hints))
    if form in (None, Form.TABLE) and tables.is_uci_row(text):
        form = Form.UCI
    if form in (None, Form.MOVES) and _is_worded(text, hints):
        if lone:
            _pass_over_prose(lines, hints, titles)
        return read_move_lines(lines, hints, lone=lone)
    if form is Form.DIAGRAM or (form is None and starts_diagram(lines, hints, lone=lone)):
        return read_diagrams(lines, hints)
    if form in (None, Form.TABLE) and (table := tables.lettered_table(lines.sample(), hints)):
        titles.append(next(lines))
        return tables.read_table(lines, table, hints)
    is_row = tables.holds_moves(line, hints) or (form is Form.UCI and _UCI_START.match(text))
    if _is_title(text, hints) and not is_row:
        return read_diagrams(lines, hints) if form is None and is_like_rows_below(lines) else None
    if form in (None, Form.TABLE) and (table := tables.table_of(lines.sample(), hints, lone=lone)):
        return tables.read_table(lines, table, hints)
    if form is Form.UCI:
        return _each(lines, lambda line: tables.read_uci_row(line.text, hints))
    if form in (Form.OPENSPIEL, Form.OPENSPIEL_HISTORY) and not is_flat_board(text, hints):
        history = replace(hints, form=Form.MOVES, zero_based=True)
        return read_move_lines(lines, history, lone=lone)
    if form in _IN_JSON:
        return read_records(lines, hints)
    return read_move_lines(lines, hints, lone=lone)


def _is_worded(text: str, hints: Hints) -> bool:
    """Whether the line has a link or moves that name their side, and is no row of a table."""
    if not holds_link(text):
        row = cells_of(text)[1:]
        is_row = len(row) > 2 and all(cell in SYMBOLS and not cell.isdigit() for cell in row)
        return not is_row and bool(named_moves(text, hints.width))
    cells = [cell.strip() for cell in re.split("[,;\t]", text)]
    return len(cells) == 1 or not any(holds_link(cell) and " " not in cell for cell in cells)


def _pass_over_prose(lines: Lines, hints: Hints, titles: list[Line]) -> None:
    """A message may go on after its link, and a game's record may end with who won."""
    rest = [line for line in lines if not line.is_blank and line.text.strip("];")]
    while _is_title(text := rest[-1].text[:MAX_LINE], hints) and not _is_worded(text, hints):
        titles.append(rest.pop())
    lines.put_back(rest)


def _is_title(text: str, hints: Hints) -> bool:
    """Words or an underline, and not moves with a slip in them."""
    if len(text) > 2 and not text.strip("-_* "):
        return True
    if not _WORD.search(text) or is_link(text) or re.match(r"#|[0-9]{2,}\b(?![-/.])", text):
        return False
    letters = [letter for letter in text.lower() if letter.isalpha()]
    slips = sum(count_moves(letter, hints) is None for letter in letters[:200])
    return slips > 1 or (slips == 1 and text.lower().startswith("game"))  # g, a and e are columns


def _numbers_columns(line: Line, above: list[Line], hints: Hints) -> bool:
    if len(above) < min(LEAST_SIDE, hints.height):
        return False
    cells, row = (cells_of(each.text[:MAX_LINE]) for each in (line, above[-1]))
    fits = len(cells) == hints.width and len(above) >= hints.height
    return is_heading(cells) and (fits or len(cells) == len(row) > 3 >= len(set(row)))


def _each(lines: Lines, read: Callable[[Line], Reading]) -> Iterator[Found]:
    return ((line.number, attempt(read, line)) for line in lines.filled())
