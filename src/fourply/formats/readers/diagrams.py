"""From a grid of symbols to a position: which are stones, and whose came first."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from fourply.formats.boards.grids import (
    ImpossiblePositionError,
    Names,
    Rows,
    UpsideDownError,
    board_from_rows,
)
from fourply.formats.forms import Form, Hints, Reading, quoted
from fourply.game.board import Board
from fourply.game.player import PLAYERS
from fourply.support.errors import InputError

Choice = TypeVar("Choice")
Symbols = Sequence[Sequence[str]]  # top row first

_COLOURS = ("red", "yellow")
_PAIRS = (("X", "O"), ("1", "2"), _COLOURS)
_STONES = {
    symbol: name
    for name, symbols in zip(
        sum(_PAIRS, ()), ("Xx", "Oo", "1", "2", "Rr🔴🟥", "Yy🟡🟨"), strict=True
    )
    for symbol in symbols
}
EMPTIES = frozenset(" .-_0*·•○◯⚪⚫⬜⬛🔵🟦")
SYMBOLS = EMPTIES | _STONES.keys()

_COURSE = re.compile(r"[ .XOxo|]+")


def read_symbols(grid: Symbols, hints: Hints, form: Form = Form.DIAGRAM) -> Reading:
    """X or 1 moves first. Between colours the counts decide, and then which game can be played."""
    pair = _pair(grid)
    counts = [sum(_STONES.get(s) == name for row in grid for s in row) for name in pair]
    swapped = pair[1], pair[0]

    def board(names: Names) -> Board:
        players = dict(zip(names, PLAYERS, strict=True))
        rows = [[players.get(_STONES.get(symbol, "")) for symbol in row] for row in grid]
        return board_from_rows(rows, connect=hints.connect, names=names)

    notes: tuple[str, ...] = ()
    if hints.first in (pair[0].lower(), pair[1].lower()):
        found = board(pair if hints.first == pair[0].lower() else swapped)
    elif pair != _COLOURS:
        try:
            found = board(pair)
        except ImpossiblePositionError as error:
            hint = f" If {pair[1]} moved first, pass --first {pair[1].lower()}."
            raise ImpossiblePositionError(f"{error}{hint * (counts[1] == counts[0] + 1)}") from None
    else:
        orders = [pair] * (counts[0] >= counts[1]) + [swapped] * (counts[0] <= counts[1])
        boards = playable(orders, board)
        (first, _), found = next(iter(boards.items()))
        if len(boards) == 2:
            notes = ("Assuming that red moved first, and is X. If not, pass --first yellow.",)
        elif first == "yellow":
            notes = ("Only yellow can have moved first, so yellow is X.",)
    if hints.first and hints.first not in map(str.lower, pair) and any(counts):
        notes += (f"The stones are {pair[0]} and {pair[1]}, so --first {hints.first} is ignored.",)
    return sized(found, form, hints).noting(*notes)


def playable(choices: Sequence[Choice], build: Callable[[Choice], Board]) -> dict[Choice, Board]:
    """The board of each choice that a game reaches. If there is none, the most helpful error."""
    boards, errors = {}, []
    for choice in choices:
        try:
            boards[choice] = build(choice)
        except ImpossiblePositionError as error:
            errors.append(error)
    if not boards:
        raise next((error for error in errors if isinstance(error, UpsideDownError)), errors[0])
    return boards


def read_rows(rows: Rows, hints: Hints, form: Form) -> Reading:
    """Cells that are already told apart, unless `first` says that the second player started."""
    if hints.first in ("o", "2"):
        rows = [[cell and cell.opponent for cell in row] for row in rows]
    return sized(board_from_rows(rows, connect=hints.connect), form, hints)


def sized(board: Board, form: Form, hints: Hints) -> Reading:
    """A picture may have lost a row, so a size that was not expected is mentioned."""
    reading = Reading(board, form, ordered=False)
    if (board.width, board.height) == (hints.width, hints.height):
        return reading
    return reading.noting(f"The board is {board.width} wide and {board.height} high, as given.")


def is_course_board(raw: str, hints: Hints) -> bool:
    """Its rows are longer than the cells of a diagram that has a bar between each two."""
    rows = _unquoted(raw).split("|")
    if not _COURSE.fullmatch("|".join(rows)) or len(rows) < 2:
        return False
    if len(rows) == hints.height and all(len(row) == hints.width for row in rows):
        return True
    return len(rows) >= 4 and all(len(row) >= 4 for row in rows[1:-1])


def read_course_board(raw: str, hints: Hints) -> Reading:
    """Rows joined by `|`. The spaces at either end are often trimmed, and are put back."""
    rows = _unquoted(raw).split("|")
    width = len(rows[1]) if len(rows) > 2 else hints.width
    rows[-1] = rows[-1].rstrip().ljust(width)
    rows[0] = rows[0].lstrip().rjust(width)
    return read_symbols(rows, hints, Form.COURSE)


def _unquoted(raw: str) -> str:
    text = raw.partition("#")[0].strip("\t")
    bare = text.strip().removesuffix(",")
    return bare[1:-1] if len(bare) > 1 and bare[0] == bare[-1] in "'\"" else text


def _pair(grid: Symbols) -> Names:
    """The two names of the stones, once every row and symbol has been checked."""
    lengths = [len(row) for row in grid]
    usual = max(lengths[:50], key=lengths[:50].count, default=0)
    for number, row in enumerate(grid, 1):
        if len(row) != usual or not row:
            others = f", and the others have {usual}" if usual else ""
            raise InputError(
                f"Row {number} from the top has {len(row)} cells{others}. Give every row the "
                "same number, and mark the empty ones."
            )
        if strange := [symbol for symbol in row if symbol not in SYMBOLS]:
            raise InputError(
                f"Row {number} from the top has {quoted(strange[0])}, which is not a cell. "
                "Use X O and a dot, R Y _, or 1 2 0."
            )
    symbols = {symbol for row in grid for symbol in row}
    names = {_STONES[symbol] for symbol in symbols - EMPTIES}
    pair = next((pair for pair in _PAIRS if names <= set(pair)), None)
    if pair is None:
        raise InputError(f"The stones are {', '.join(sorted(names))}. Use one pair, as X and O.")
    if len(empties := sorted(symbols & EMPTIES - {" "})) > 1:
        raise InputError(
            f"Both {empties[0]} and {empties[1]} mean an empty cell. If one is a stone, write it "
            "as X or O. Otherwise use only one of them."
        )
    return pair
