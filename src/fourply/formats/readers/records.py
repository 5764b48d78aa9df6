"""Positions in JSON values: Kaggle's, PettingZoo's, OpenSpiel's and Fourply's own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from fourply.formats.boards import layouts
from fourply.formats.forms import Form, Found, Hints, Reading, attempt, quoted
from fourply.formats.lines import Lines, require_short
from fourply.formats.moves import board_of_moves
from fourply.formats.readers.diagrams import (
    SYMBOLS,
    is_course_board,
    read_course_board,
    read_rows,
    read_symbols,
)
from fourply.formats.readers.literals import flat_digits, parse_literal, values_in
from fourply.formats.readers.planes import read_pettingzoo
from fourply.formats.replays import read_replay
from fourply.game.geometry import geometry_of
from fourply.support.errors import InputError

_RULE_NAMES = (("width", "columns", "cols"), ("height", "rows"), ("connect", "inarow", "x_in_row"))
_KAGGLE_FORMS = (Form.KAGGLE, Form.KAGGLE_1K)


def read_records(lines: Lines, hints: Hints) -> Iterator[Found]:
    for number, value in values_in(lines):
        if isinstance(value, InputError):
            yield number, value
        elif (items := _items(value, hints)) is None:
            yield number, attempt(read_value, value, hints)
        else:
            for index, item in enumerate(items, 1):
                found = attempt(read_value, item, hints)
                if isinstance(found, InputError):
                    found = type(found)(f"Item {index}: {found}")
                yield number, found


def read_value(value: Any, hints: Hints) -> Reading:
    if isinstance(value, dict):
        return _read_object(value, hints)
    if isinstance(value, str):
        return read_string(value, hints)
    if not isinstance(value, list):
        return read_string(str(value), hints)
    if _is_signed_board(value):
        raise InputError(
            "In a board of 1 and -1, the 1 may be the first player or the side to move. Write 1 "
            "for the first player's stones and 2 for the second's."
        )
    depth, innermost = _nesting(value)
    if hints.form is Form.KAGGLE_REPLAY or (depth == 2 and isinstance(innermost, dict)):
        return read_replay(value, hints)
    if depth == 3:
        return _read_planes(value, None, hints)
    if grid := _grid(value):
        return read_symbols(grid, hints)
    return _read_flat(value, hints)


def read_string(text: str, hints: Hints) -> Reading:
    """A position that fills a table's cell or a JSON string."""
    if is_course_board(require_short(text), hints):
        return read_course_board(text, hints)
    if is_flat_board(text.strip(), hints):
        return _read_flat(flat_digits(text.strip()) or [], hints)
    if "\n" in text.strip() and (grid := _grid(text.strip().split("\n"))):
        return read_symbols(grid, hints)
    return Reading(board_of_moves(text, hints), Form.MOVES, True)


def is_flat_board(text: str, hints: Hints) -> bool:
    return _are_cells(flat_digits(text) or [], hints)


def with_rules(fields: Mapping[str, Any], hints: Hints) -> Hints:
    """The hints, with the size and line length that a record or a table's row states."""
    given = hints.width, hints.height, hints.connect
    rules = [
        next((fields[name] for name in names if name in fields), default)
        for names, default in zip(_RULE_NAMES, given, strict=True)
    ]
    found = geometry_of(*map(_whole, rules))
    return replace(hints, width=found.width, height=found.height, connect=found.connect)


def _whole(value: Any) -> Any:
    """7 for 7.0 or "7". Anything else is left to be refused, cut to suit a message."""
    digits = re.fullmatch(r"([0-9]{1,9})(?:\.0*)?", str(value))
    return int(digits[1]) if digits else quoted(value).strip("'")


def _are_cells(values: list[Any], hints: Hints) -> bool:
    """Whether these are a board's cells, which are too many of a kind to be its moves."""
    if not values or any(value not in (0, 1, 2) for value in values):
        return False
    if values.count(0) > max(2 * hints.height, hints.width, 20):
        return True
    could_be_moves = hints.width <= 3 and (hints.zero_based or 0 not in values)
    return len(values) == hints.width * hints.height and not could_be_moves


def _is_signed_board(value: list[Any]) -> bool:
    cells = [cell for row in value for cell in (row if isinstance(row, list) else [row])]
    return -1 in cells and all(cell in (-1, 0, 1) for cell in cells)


def _items(value: Any, hints: Hints) -> list[Any] | None:
    """The positions of a value that holds many."""
    if isinstance(value, dict):
        positions = value.get("positions")
        return positions if isinstance(positions, list) else None
    if not isinstance(value, list) or hints.form is Form.DIAGRAM or _is_signed_board(value):
        return None
    depth, innermost = _nesting(value)
    if isinstance(innermost, dict):
        return value if depth == 1 else None
    if depth == 1:
        is_many = isinstance(innermost, str) and any(len(str(item)) > 2 for item in value)
        return value if is_many and not _grid(value) else None
    if depth == 2:
        is_many = isinstance(innermost, int | None) and not _grid(value)
        are_lists = all(isinstance(item, list) for item in value)
        return value if are_lists and (is_many or _are_cells(value[0], hints)) else None
    return value if depth == 4 else None


def _nesting(value: Any) -> tuple[int, Any]:
    depth = 0
    while isinstance(value, list):
        depth, value = depth + 1, value[0] if value else None
    return depth, value


def _grid(value: list[Any]) -> list[list[str]] | None:
    """The symbols of a list of rows, if that is what this is."""
    grid = []
    for row in value:
        if isinstance(row, str) and not row.isdigit():
            row = list(row.replace(" ", "") if "." in row else row)
        if not isinstance(row, list) or not row:
            return None
        grid.append([" " if cell in (None, "") else str(cell).removesuffix(".0") for cell in row])
    strange = any(symbol not in SYMBOLS for row in grid for symbol in row)
    return grid if len(grid) > 1 and not strange else None


def _read_object(record: dict[str, Any], hints: Hints) -> Reading:
    if isinstance(configuration := record.get("configuration"), dict):
        hints = with_rules(configuration, hints)
    hints = with_rules(record, hints)
    if "steps" in record:
        if record.get("name", "connectx") != "connectx":
            raise InputError(f"This replay is of {quoted(record['name'])}, not of ConnectX.")
        return read_replay(record["steps"], hints)
    if isinstance(inner := record.get("replay", record.get("environment")), str | dict):
        inner = parse_literal(inner) if isinstance(inner, str) else inner
        if isinstance(inner, dict) and "steps" in inner:
            return _read_object(inner, hints)
    if "moves" in record or "history" in record:
        return _read_moves(record, hints)
    if "board" in record:
        return _read_kaggle(record, hints)
    seen = record.get("observation")
    if _nesting(seen)[0] == 3:
        return _read_planes(seen, record.get("action_mask"), hints)
    if isinstance(seen, dict | list):
        return read_value(seen, hints)
    raise InputError(
        'This JSON holds no position. It needs "moves", "board", "steps", "observation" or '
        '"history".'
    )


def _read_moves(record: dict[str, Any], hints: Hints) -> Reading:
    form = Form.JSON if "moves" in record else Form.OPENSPIEL_HISTORY
    moves = record.get("moves", record.get("history"))
    counting = hints if form is Form.JSON else replace(hints, zero_based=True)
    board = board_of_moves(_moves_text(moves), counting)
    if "board" in record and _read_kaggle(record, hints).board != board:
        raise InputError(
            "The moves do not make the board that is beside them. Pass --zero-based if they count "
            "from 0."
        )
    return Reading(board, form, record.get("ordered") is not False)


def _moves_text(moves: Any) -> str:
    return ",".join(map(str, moves)) if isinstance(moves, list) else str(moves)


def _read_kaggle(record: dict[str, Any], hints: Hints) -> Reading:
    cells = record["board"]
    if isinstance(cells, str) or _nesting(cells)[0] > 1:
        return read_value(cells, hints)
    form = Form.KAGGLE_1K if "move score" in record else Form.KAGGLE
    reading = read_rows(layouts.rows_from_kaggle(cells, hints.width, hints.height), hints, form)
    mover = reading.board.ply % 2 + 1
    if record.get("mark", mover) != mover and not reading.board.is_over and not hints.first:
        return reading.noting(f"By the counts player {mover} is to move, whatever the mark says.")
    return reading


def _read_flat(values: list[Any], hints: Hints) -> Reading:
    is_tensor = len(values) == 3 * hints.width * hints.height and 2 not in values
    if is_tensor and hints.form not in _KAGGLE_FORMS:
        rows = layouts.rows_from_openspiel(values, hints.width, hints.height)
        return read_rows(rows, hints, Form.OPENSPIEL)
    if hints.form in _KAGGLE_FORMS or _are_cells(values, hints):
        return _read_kaggle({"board": values}, hints) if _nesting(values)[0] == 1 else _no_shape()
    if hints.form in (Form.PETTINGZOO, Form.DIAGRAM) or _nesting(values)[0] > 1:
        return _no_shape()
    is_history = hints.form in (Form.OPENSPIEL, Form.OPENSPIEL_HISTORY)
    return _read_moves({"history" if is_history else "moves": values}, hints)


def _no_shape() -> Reading:
    raise InputError(
        "These lists are not shaped as a position. Give the moves, a flat board, its rows, or "
        "planes shaped (rows, columns, 2) or (3, rows, columns)."
    )


def _read_planes(planes: Any, mask: Any, hints: Hints) -> Reading:
    shapes = {Form.PETTINGZOO: len(planes[0][0]) == 2, Form.OPENSPIEL: len(planes) == 3}
    forms = [form for form, fits in shapes.items() if fits]
    if hints.form in shapes or mask is not None:
        forms = [hints.form if hints.form in shapes else Form.PETTINGZOO]
    if len(forms) == 2:
        raise InputError("Planes of this shape need --from pettingzoo or --from openspiel.")
    if forms == [Form.OPENSPIEL]:
        return read_rows(layouts.rows_from_openspiel(planes), hints, Form.OPENSPIEL)
    return read_pettingzoo(planes, mask, hints) if forms else _no_shape()
