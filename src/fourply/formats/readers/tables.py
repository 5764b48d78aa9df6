"""Tables: a column of positions among others, or a column for each cell as in the UCI data set."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice, pairwise, product, repeat
from string import ascii_lowercase
from typing import NamedTuple

from fourply.formats.boards.layouts import rows_from_uci
from fourply.formats.fields import (
    POSITION_NAMES,
    Fields,
    checked_against_turn,
    checked_counting,
    name_of,
    with_rules,
)
from fourply.formats.forms import Form, Found, Hints, Reading, attempt, quoted
from fourply.formats.lines import MAX_LINE, Line, Lines, require_short, without_comment
from fourply.formats.moves import count_moves, is_rounded, read_moves
from fourply.formats.named_moves import move_keys, move_text
from fourply.formats.readers.diagram_text import is_rule
from fourply.formats.readers.diagrams import read_rows
from fourply.formats.readers.move_lines import is_score
from fourply.formats.readers.records import read_string
from fourply.formats.readers.rivals import about_rivals
from fourply.game.geometry import MAX_SIDE
from fourply.support.errors import InputError

_DELIMITERS = "\t;,"
_BETWEEN_SPACES = {"id", "line", "score", "value", "result", "outcome", *POSITION_NAMES[0]}
_CELL_NAME = re.compile(r"([a-t])([1-9][0-9]?)")
_UCI_ROW = re.compile(r"""(?i)(?:["']?[xob]["']?[\s,;]*+){9,}+(?:["']?(?:win|loss|draw)\W*)?""")
_LETTERED = re.compile(r"[A-Za-z]([,;\t]) ?[A-Za-z](?:\1 ?[A-Za-z])*")
_GROUPED = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+")
_GAME = re.compile(r"(?:game|match|episode)(?: (?:id|no|number))?")
_MOST_LINES_IN_A_ROW = 20
_MOST_MOVES = MAX_SIDE**2 + 1


class Table(NamedTuple):
    delimiter: str
    names: tuple[str, ...]  # empty ones, if there is no header
    column: int | None  # which holds the position, unless each cell has its own or each move a row


def header_of(raw: str, field: str | None = None) -> Table | None:
    """The table that this line heads, if it does."""
    if re.match(r"\s*#(?![,;\t])", raw) or not re.search("[A-Za-z]", raw):
        return None
    delimiter = max(f"{_DELIMITERS}|", key=lambda mark: len(_split(raw, mark)))
    if delimiter not in raw and set(raw.lower().split()) <= _BETWEEN_SPACES:
        delimiter = " "
    names = tuple(map(name_of, _split(raw, delimiter)))
    if _names_a_board(_named_cells(names)):
        return Table(delimiter, names, None)
    if field is not None and name_of(field) in names and not field.isdigit():
        return Table(delimiter, names, names.index(name_of(field)))
    for kind in POSITION_NAMES:
        columns = [index for index, name in enumerate(names) if name in kind]
        if columns and field is not None:
            return Table(delimiter, names, _numbered_column(field, len(names)))
        if len(columns) > 1:
            both = " and ".join(repr(names[index]) for index in columns[:2])
            raise InputError(
                f"Both {both} may hold the positions. Pick one with --field {columns[0] + 1} or "
                f"--field {columns[1] + 1}, or delete the other."
            )
        if columns:
            return Table(delimiter, names, columns[0])
    return Table(delimiter, names, None) if move_keys(names) else None


def table_of(sample: list[Line], hints: Hints, *, lone: bool) -> Table | None:
    """The table that these lines are rows of, though it has no header."""
    unlike_moves = [line for line in sample if count_moves(line.text, hints) is None]
    for delimiter in _DELIMITERS:
        rows = [row for line in sample if len(row := _split(line.raw, delimiter)) > 1]
        if not rows or delimiter not in sample[0].raw:
            continue
        length = Counter(map(len, rows)).most_common(1)[0][0]
        rows = [row for row in rows if len(row) == length]
        sure = sum(_is_row(line, delimiter, length, hints) for line in unlike_moves)
        lists = sum(_is_list(row, hints) for row in rows if length > 2)
        is_table = sure and 2 * lists < len(rows) and 2 * len(rows) >= len(sample)
        if hints.field is not None:
            return Table(delimiter, ("",) * length, _numbered_column(hints.field, length))
        if hints.form is Form.TABLE or (is_table and not (lone and len(sample) == 1 < length - 1)):
            return Table(delimiter, ("",) * length, _column_of(rows, hints))
    return None


def lettered_table(sample: list[Line], hints: Hints) -> Table | None:
    """The table under names that could be moves, such as `a,b,c`, if no row under them could."""
    if len(sample) < 2 or not (names := _LETTERED.fullmatch(sample[0].text)):
        return None
    for line in sample[1:]:
        row = _split(line.raw, names[1])
        is_even = len(row) == len(_split(names[0], names[1]))
        if not is_even or max(len(cell.strip()) for cell in row) < 2:
            return None
    if table := table_of(sample[1:], hints, lone=False):
        return table
    raise InputError(
        f"{quoted(names[0])} seems to name the columns of a table, and no column holds moves. "
        "Call the column of positions moves, or pick it with --field."
    )


def holds_moves(line: Line, hints: Hints) -> bool:
    """Whether a line with words in it is a row of a table, such as `Ann,4453`, and not a title."""
    cells = (cell for delimiter in _DELIMITERS for cell in _split(line.raw, delimiter))
    return any(_is_long(cell, hints) and not cell.strip().isalpha() for cell in cells)


def read_table(lines: Lines, table: Table, hints: Hints) -> Iterator[Found]:
    sample = lines.sample()
    if table.column is None and not _names_a_board(_named_cells(table.names)):
        yield from _read_games(_rows(lines, table), table, hints)
        return
    try:
        notes = _about_columns(sample, table, hints)
    except InputError as error:
        yield sample[0].number, error
        return
    for line, cells in _rows(lines, table):
        found = attempt(_read_row, line, cells, table, hints)
        yield line.number, found.noting(*notes) if isinstance(found, Reading) else found


def _rows(lines: Lines, table: Table) -> Iterator[tuple[Line, list[str]]]:
    for line in lines.filled():
        cells = _split(_whole_row(line, lines), table.delimiter)
        if cells and tuple(map(name_of, cells)) != table.names and not _is_border(line.text):
            yield line, cells


def _about_columns(sample: list[Line], table: Table, hints: Hints) -> list[str]:
    if table.column is None or hints.field is not None or not sample:
        return []
    if not table.names[table.column]:
        return [
            f"The table has no header. Read column {table.column + 1}, and passed over the others."
        ]
    rows = [_fields(_split(line.raw, table.delimiter), table) for line in sample]
    with suppress(InputError):  # which the row itself reports
        hints, _ = with_rules(rows[0], hints)
    return about_rivals(rows, table.names[table.column], read_string, hints)


def _read_games(
    rows: Iterator[tuple[Line, list[str]]], table: Table, hints: Hints
) -> Iterator[Found]:
    """Each row is a move. A column that names the game tells where the next one starts."""
    name = next((name for name in table.names if _GAME.fullmatch(name)), "game")
    moves = ((line.number, _fields(cells, table)) for line, cells in rows)
    for _, game in groupby(moves, lambda move: move[1].get(name)):
        numbers, fields = zip(*islice(game, _MOST_MOVES), strict=True)
        yield numbers[0], attempt(_read_game, fields, hints)


def _read_game(moves: Sequence[Fields], hints: Hints) -> Reading:
    hints, notes = with_rules(moves[0], hints)
    notes.append("Each row is taken as one move, in the order of the rows.")
    return read_moves(", ".join(map(move_text, moves)), hints, Form.TABLE).noting(*notes)


def is_uci_row(text: str) -> bool:
    return _UCI_ROW.fullmatch(text) is not None and bool(re.search("(?i)b|win|loss|draw", text))


def read_uci_row(text: str, hints: Hints) -> Reading:
    words = re.findall(r"""win|loss|draw|[^\s,;"']""", require_short(text).lower().rstrip("."))
    cells = words[:-1] if words[-1:] in (["win"], ["loss"], ["draw"]) else words
    return read_rows(rows_from_uci(cells, hints.width, hints.height), hints, Form.UCI)


def _read_row(line: Line, cells: list[str], table: Table, hints: Hints) -> Reading:
    require_short(line.raw)
    if len(cells) > len(table.names):
        raise InputError(
            f"The row has {len(cells)} cells, and the table has {len(table.names)} columns. "
            "Put quotes round moves that have commas in them."
        )
    fields = _fields(cells, table)
    hints, notes = with_rules(fields, hints)
    if table.column is None:
        return checked_against_turn(_read_cells(fields, table, hints), fields, hints).noting(*notes)
    text = without_comment("".join(cells[table.column : table.column + 1]))
    if not text.strip():
        raise InputError(
            f"Column {table.column + 1} of the row holds no position. Write [] for the empty board."
        )
    reading = checked_counting(read_string(text, hints), table.names[table.column], text, hints)
    reading = checked_against_turn(reading, fields, hints).noting(*notes)
    is_ordered = reading.ordered and fields.get("ordered", "").lower() != "false"
    return reading._replace(form=Form.TABLE, ordered=is_ordered)


def _fields(cells: list[str], table: Table) -> dict[str, str]:
    return {
        name: cell.strip()
        for name, cell in zip(table.names, chain(cells, repeat("")), strict=False)
    }


def _numbered_column(field: str, length: int) -> int:
    if field not in map(str, range(1, length + 1)):
        raise InputError(
            f"The table has no column {quoted(field)}. Give --field a name from its header, or a "
            f"number from 1 to {length}."
        )
    return int(field) - 1


def _read_cells(fields: dict[str, str], table: Table, hints: Hints) -> Reading:
    places = sorted(_named_cells(table.names))
    cells = [fields.get(f"{ascii_lowercase[c - 1]}{row}", "").lower() for c, row in places]
    if {"1", "2"} & set(cells) and hints.first not in ("1", "2"):
        # Copies of the UCI data set number its b, o and x in that order.
        raise InputError("Either number may be the first player's. Pass --first 1 or --first 2.")
    letters = [{"0": "b", "1": "x", "2": "o"}.get(cell, cell) for cell in cells]
    return read_rows(rows_from_uci(letters, *places[-1]), hints, Form.UCI)


def _split(raw: str, delimiter: str) -> list[str]:
    """A row's cells, without a comment or the empty cells at its end."""
    text = raw[:MAX_LINE]
    if '"' not in text:
        text = re.split(r" #(?!\S)", text)[0]
    if delimiter == " ":
        return text.split()
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [text]
    while cells and (not cells[-1].strip() or cells[-1].startswith("# ")):
        cells.pop()
    return cells


def _whole_row(line: Line, lines: Lines) -> str:
    """A quoted cell may hold line breaks."""
    if line.raw.count('"') % 2 and not lines.live:
        for index in range(_MOST_LINES_IN_A_ROW):
            following = lines.peek(index)
            if following is not None and following.raw.count('"') % 2:
                if re.search(r'^[^"]*"([,;\t]|\s*$)', following.raw):
                    return "\n".join([line.raw, *(next(lines).raw for _ in range(index + 1))])
                break
    return line.raw


def _named_cells(names: tuple[str, ...]) -> list[tuple[int, int]]:
    cells = filter(None, map(_CELL_NAME.fullmatch, names))
    return [(ascii_lowercase.index(cell[1]) + 1, int(cell[2])) for cell in cells]


def _names_a_board(cells: list[tuple[int, int]]) -> bool:
    """Every cell once, and in order by column or by row, which a game's moves are not."""
    if len(cells) < 9:
        return False
    width, height = max(cells)
    is_whole = sorted(cells) == list(product(range(1, width + 1), range(1, height + 1)))
    lines = ([cell[axis] for cell in cells] for axis in (0, 1))
    return is_whole and any(sorted(line) in (line, line[::-1]) for line in lines)


def _is_border(text: str) -> bool:
    return is_rule(text) or (len(text) > 2 and not text.strip("-|: "))


def _is_long(cell: str, hints: Hints) -> bool:
    """Whether the cell has moves, and too many to be a score."""
    return len(cell.strip()) > 2 and (is_rounded(cell) or (count_moves(cell, hints) or 0) > 1)


def _is_list(row: list[str], hints: Hints) -> bool:
    return all(count_moves(cell, hints) == 1 for cell in row)


def _is_row(line: Line, delimiter: str, length: int, hints: Hints) -> bool:
    row = _split(line.raw, delimiter)
    if len(row) != length or _GROUPED.fullmatch(line.text) or is_rounded(line.text):
        return False
    if any(_is_long(cell, hints) for cell in row):
        return True
    return length == 2 and bool(count_moves(row[0], hints)) and is_score(row[1].strip(), hints)


def _column_of(rows: list[list[str]], hints: Hints) -> int:
    columns = dict(enumerate(zip(*rows, strict=True)))
    if all(re.fullmatch(r"\s*[0-9]{1,9}\s*", cell) for cell in columns[0]):
        numbers = [int(cell) for cell in columns[0]]
        counts_up = all(b == a + 1 for a, b in pairwise(numbers)) and numbers[0] <= 1
        if counts_up and any(_is_long(cell, hints) for row in rows for cell in row[1:]):
            del columns[0]
    choices = [
        index
        for index, cells in columns.items()
        if (index == 0 or any(_is_long(cell, hints) for cell in cells))
        and 2 * sum(is_rounded(c) or bool(count_moves(c, hints)) for c in cells) >= len(cells)
    ]
    if len(choices) > 1:
        raise InputError(
            f"Columns {choices[0] + 1} and {choices[1] + 1} may each hold the positions. Pick one "
            f"with --field {choices[0] + 1} or --field {choices[1] + 1}, or add a header that "
            "calls it moves."
        )
    return choices[0] if choices else 0
