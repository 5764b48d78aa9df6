"""Positions in JSON values: Kaggle's, PettingZoo's, OpenSpiel's and Fourply's own."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fourply.formats.boards import layouts
from fourply.formats.boards.grids import ImpossiblePositionError
from fourply.formats.fields import (
    POSITION_NAMES,
    checked_against_turn,
    checked_counting,
    name_of,
    with_rules,
)
from fourply.formats.forms import Form, Found, Hints, Reading, attempt, quoted
from fourply.formats.lines import Lines, require_short
from fourply.formats.moves import count_moves, read_moves
from fourply.formats.named_moves import move_text, named_moves
from fourply.formats.readers.diagrams import (
    SYMBOLS,
    is_course_board,
    read_course_board,
    read_rows,
    read_symbols,
)
from fourply.formats.readers.game_arena import is_game_arena, parameters_in, read_game_arena
from fourply.formats.readers.literals import flat_digits, parse_literal, values_in
from fourply.formats.readers.planes import read_openspiel, read_pettingzoo, read_signed
from fourply.formats.readers.rivals import about_rivals
from fourply.formats.replays import read_replay
from fourply.support.errors import InputError

_KAGGLE_FORMS = (Form.KAGGLE, Form.KAGGLE_1K)
_TENSOR_FORMS = (Form.OPENSPIEL, Form.OPENSPIEL_EGOCENTRIC)
_SETTINGS = ("rules", "settings", "config", "configuration")
_KEYS = ("moves", "history", "board", "observation", "observationString")  # the first one wins


def read_records(lines: Lines, hints: Hints) -> Iterator[Found]:
    for number, value in values_in(lines):
        if isinstance(value, InputError):
            yield number, value
        elif (items := positions_in(value, hints)) is None:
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
        return _read_with_minus_one(value, hints)
    if _are_named_moves(value, hints):
        return _read_moves({"moves": value}, hints)
    depth, innermost = _nesting(value)
    if hints.form is Form.KAGGLE_REPLAY or (depth == 2 and isinstance(innermost, dict)):
        return _read_object({"steps": value}, hints)
    if depth == 3:
        return _read_planes(value, None, hints)
    if grid := _grid(value, hints):
        return read_symbols(grid, hints)
    return _read_flat(value, hints)


def read_string(text: str, hints: Hints) -> Reading:
    """A position that fills a table's cell or a JSON string."""
    if is_course_board(require_short(text), hints):
        return read_course_board(text, hints)
    if is_flat_board(text.strip(), hints):
        return _read_flat(flat_digits(text.strip()) or [], hints)
    if "\n" in text.strip() and (grid := _grid(text.strip().split("\n"), hints)):
        return read_symbols(grid, hints)
    return read_moves(text, hints)


def is_flat_board(text: str, hints: Hints) -> bool:
    return _are_cells(flat_digits(text) or [], hints)


def _are_cells(values: list[Any], hints: Hints) -> bool:
    """Whether these are a board's cells, which are too many of a kind to be its moves."""
    if not values or any(value not in (0, 1, 2) for value in values):
        return False
    if values.count(0) > max(2 * hints.height, hints.width, 20):
        return True
    could_be_moves = hints.width <= 3 and (hints.zero_based or 0 not in values)
    return len(values) == hints.width * hints.height and not could_be_moves


def _read_with_minus_one(value: list[Any], hints: Hints) -> Reading:
    """Usually -1 is a stone. Where no game allows that, it may be the empty cell."""
    try:
        return read_signed(value, hints)
    except ImpossiblePositionError as error:
        with suppress(ImpossiblePositionError):
            if grid := _grid(value, hints):
                return read_symbols(grid, hints)
        raise error from None


def _is_signed_board(value: list[Any]) -> bool:
    cells = [cell for row in value for cell in (row if isinstance(row, list) else [row])]
    return -1 in cells and all(cell in (-1, 0, 1) for cell in cells)


def _are_named_moves(value: list[Any], hints: Hints) -> bool:
    """Whether each item is one move with its side, and not a cell, a row or a whole game."""
    if not value or isinstance(value[0], int | float):
        return False
    return all(len(named_moves(move_text(item), hints.width) or ()) == 1 for item in value)


def positions_in(value: Any, hints: Hints) -> list[Any] | None:
    """The positions of a value that holds many."""
    if isinstance(value, dict):
        positions = value.get("positions")
        if not isinstance(positions, list):
            return None
        shared = {key: item for key, item in value.items() if key not in ("positions", *_KEYS)}
        return [shared | (p if isinstance(p, dict) else {"position": p}) for p in positions]
    if not isinstance(value, list) or hints.form is Form.DIAGRAM or _are_named_moves(value, hints):
        return None
    depth, innermost = _nesting(value)
    if isinstance(innermost, dict):
        return value if depth == 1 else None
    if depth == 1:
        is_many = isinstance(innermost, str) and any(len(str(item)) > 2 for item in value)
        return value if is_many and not _grid(value, hints) else None
    if not all(isinstance(item, list) for item in value):
        return value if depth == 4 else None
    if depth == 2:
        cells = [abs(cell) if cell == -1 else cell for cell in value[0]]
        if _are_cells(cells, hints) or _are_named_moves(value[0], hints):
            return value
        is_one = _grid(value, hints) or _is_signed_board(value)
        return value if isinstance(innermost, int | None) and not is_one else None
    return value if depth == 4 or (depth == 3 and _are_boards(value, hints)) else None


def _are_boards(sheets: list[Any], hints: Hints) -> bool:
    """Whether lists three deep are many boards, and not the planes of one."""
    if hints.form in (Form.PETTINGZOO, *_TENSOR_FORMS) or len(sheets[0][0]) == 2:
        return False
    cells = [cell for sheet in sheets for row in sheet if isinstance(row, list) for cell in row]
    if isinstance(_nesting(sheets)[1], str) or 2 in cells or -1 in cells:
        return True
    return len(sheets) != 2 if len(sheets) != 3 else cells.count(1) <= 3 < len(cells) // 3


def _nesting(value: Any) -> tuple[int, Any]:
    depth = 0
    while isinstance(value, list):
        depth, value = depth + 1, value[0] if value else None
    return depth, value


def _grid(value: list[Any], hints: Hints) -> list[list[str]] | None:
    """The symbols of a list of rows, if that is what this is."""
    grid = []
    for row in value:
        if isinstance(row, str) and not row.isdigit():
            row = list(row.replace(" ", "") if "." in row else row)
        if not isinstance(row, list) or not row:
            return None
        grid.append([" " if cell in (None, "") else str(cell).removesuffix(".0") for cell in row])
    symbols = {symbol for row in grid for symbol in row}
    is_known = symbols <= SYMBOLS
    is_shaped = len(grid) > 3 and len(symbols) <= 3 and len(set(map(len, grid))) == 1
    if not is_known and (not is_shaped or all(count_moves(symbol, hints) for symbol in symbols)):
        return None
    return grid if len(grid) > 1 else None


def _read_object(record: dict[str, Any], hints: Hints) -> Reading:
    if "steps" in record and is_game_arena(record):
        return read_game_arena(record, hints, read_value)
    notes = []
    game = parameters_in(record.get("serializedGameAndState", record.get("game")))
    for fields in (game, *map(record.get, _SETTINGS), record):
        if isinstance(fields, dict):
            hints, said = with_rules(fields, hints)
            notes += said
            if isinstance(is_egocentric := fields.get("egocentric_obs_tensor"), bool):
                hints = replace(hints, form=hints.form or _TENSOR_FORMS[is_egocentric])
    if "steps" in record and hints.field is None:
        if record.get("name", "connectx") != "connectx":
            raise InputError(f"This replay is of {quoted(record['name'])}, not of ConnectX.")
        return read_replay(record["steps"], hints).noting(*notes)
    if isinstance(inner := record.get("replay", record.get("environment")), str | dict):
        inner = parse_literal(inner) if isinstance(inner, str) else inner
        if isinstance(inner, dict) and "steps" in inner:
            return _read_object(inner, hints)
    key = _position_key(record, hints)
    is_compared = key in ("moves", "history") and hints.field is None
    others = {k: v for k, v in record.items() if k != "board" or not is_compared}
    notes += about_rivals([others], key, read_value, hints)
    reading = _read_key(record, key, replace(hints, field=None) if hints.field else hints)
    if is_compared and "board" in record and _read_board(record, hints).board != reading.board:
        raise InputError(
            "The moves do not make the board that is beside them. Pass --zero-based if they count "
            "from 0."
        )
    return checked_against_turn(reading, record, hints).noting(*notes)


def _position_key(record: dict[str, Any], hints: Hints) -> str:
    if hints.field is not None:
        if keys := [key for key in record if name_of(key) == name_of(hints.field)]:
            return keys[0]
        raise InputError(f"The record has no key {quoted(hints.field)}. Check --field.")
    keys = [key for key in _KEYS if key in record]
    keys += [key for names in POSITION_NAMES for key in record if name_of(key) in names]
    if not keys:
        raise InputError(
            'This JSON holds no position. It needs "moves", "board", "steps", "observation" or '
            '"history". Name any other key with --field.'
        )
    return keys[0]


def _read_key(record: dict[str, Any], key: str, hints: Hints) -> Reading:
    value = record[key]
    if key in ("moves", "history"):
        return _read_moves({key: value, "ordered": record.get("ordered")}, hints)
    if key == "board":
        return _read_board(record, hints)
    if key == "observationString" and str(value).startswith("{"):
        value = parse_literal(value)
    if _nesting(value)[0] == 3:
        return _read_planes(value, record.get("action_mask"), hints)
    return checked_counting(read_value(value, hints), key, value, hints)


def _read_moves(record: dict[str, Any], hints: Hints) -> Reading:
    form = Form.JSON if "moves" in record else Form.OPENSPIEL_HISTORY
    moves = record.get("moves", record.get("history"))
    text = ",".join(map(move_text, moves)) if isinstance(moves, list) else str(moves)
    notes = []
    if form is not Form.JSON and not named_moves(text, hints.width):
        # OpenSpiel's history is a list. Digits that are run together come from another program.
        is_foreign = text.isdigit() and len(text) > 1 and "0" not in text and not hints.zero_based
        hints = replace(hints, zero_based=not is_foreign or int(max(text)) < hints.width)
        if is_foreign and hints.zero_based:
            notes.append('Assuming that "history" counts from 0. If not, call it "moves".')
    reading = read_moves(text, hints, form).noting(*notes)
    return reading._replace(ordered=record.get("ordered") is not False)


def _read_board(record: dict[str, Any], hints: Hints) -> Reading:
    cells = record["board"]
    if _nesting(cells)[0] == 2 and {"current_player", "is_terminal"} <= record.keys():
        with suppress(ImpossiblePositionError):  # OpenSpiel's state has the bottom row first
            return read_value(cells[::-1], hints)._replace(form=Form.OPENSPIEL)
    if isinstance(cells, str) or _nesting(cells)[0] > 1:
        return read_value(cells, hints)
    if isinstance(cells, list) and _is_signed_board(cells):
        return read_signed(cells, hints)
    form = Form.KAGGLE_1K if "move score" in record else Form.KAGGLE
    return read_rows(layouts.rows_from_kaggle(cells, hints.width, hints.height), hints, form)


def _read_flat(values: list[Any], hints: Hints) -> Reading:
    is_tensor = len(values) == 3 * hints.width * hints.height and 2 not in values
    if is_tensor and hints.form not in _KAGGLE_FORMS:
        return read_openspiel(values, hints)
    if hints.form in _KAGGLE_FORMS or _are_cells(values, hints):
        return _read_board({"board": values}, hints) if _nesting(values)[0] == 1 else _no_shape()
    if hints.form in (Form.PETTINGZOO, Form.DIAGRAM) or _nesting(values)[0] > 1:
        return _no_shape()
    is_history = hints.form in (*_TENSOR_FORMS, Form.OPENSPIEL_HISTORY)
    return _read_moves({"history" if is_history else "moves": values}, hints)


def _no_shape() -> Reading:
    raise InputError(
        "These lists are not shaped as a position. Give the moves, a flat board, its rows, or "
        "planes shaped (rows, columns, 2) or (3, rows, columns)."
    )


def _read_planes(planes: Any, mask: Any, hints: Hints) -> Reading:
    if hints.form is Form.OPENSPIEL_EGOCENTRIC:
        return read_openspiel(planes, hints)
    shapes = {Form.PETTINGZOO: len(planes[0][0]) == 2, Form.OPENSPIEL: len(planes) == 3}
    forms = [form for form, fits in shapes.items() if fits]
    if hints.form in shapes or mask is not None:
        forms = [hints.form if hints.form in shapes else Form.PETTINGZOO]
    if len(forms) == 2:
        raise InputError("Planes of this shape need --from pettingzoo or --from openspiel.")
    if forms == [Form.OPENSPIEL]:
        return read_openspiel(planes, hints)
    return read_pettingzoo(planes, mask, hints) if forms else _no_shape()
