"""From a grid of symbols to a position: which are stones, and whose came first."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

from fourply.formats.boards.grids import (
    ImpossiblePositionError,
    Names,
    Rows,
    UpsideDownError,
    board_as_drawn,
    board_from_rows,
)
from fourply.formats.forms import Form, Hints, Reading, quoted
from fourply.game.board import Board
from fourply.game.player import PLAYERS
from fourply.support.errors import InputError

Choice = TypeVar("Choice")
Symbols = Sequence[Sequence[str]]  # top row first

_COLOURS = ("red", "yellow")
# The usual symbols decide nothing but a choice between legal readings.
_PAIRS = (("X", "O"), ("1", "2"), _COLOURS)
_STONES = {
    symbol: name
    for name, symbols in zip(
        sum(_PAIRS, ()), ("Xx", "Oo", "1", "2", "Rr🔴🟥", "Yy🟡🟨"), strict=True
    )
    for symbol in symbols
}
EMPTIES = frozenset(" .-_0*·•○◯⚪⚫⬜⬛🔵🟦")
_USUAL_EMPTIES = EMPTIES | {None}
SYMBOLS = EMPTIES | _STONES.keys()

_FLIPPED = "The stones hang from the top, so the rows are read from the bottom up."
_COURSE = re.compile(r"[ .XOxo|]+")


class _Way(NamedTuple):
    """One way to take a grid."""

    empty: str | None
    stones: Names  # the first player's, then the second's
    flipped: bool = False


def read_symbols(grid: Symbols, hints: Hints, form: Form = Form.DIAGRAM) -> Reading:
    """The usual meaning of the cells if a game reaches that, or else the only one that does."""
    _require_rectangle(grid)
    try:
        return _read_named(grid, hints, form)
    except ImpossiblePositionError:
        if (len(grid), len(grid[0])) == (hints.width, hints.height) and len(grid) != len(grid[0]):
            with suppress(ImpossiblePositionError):
                return _read_columns(grid, hints, form)
        raise


def _read_columns(columns: Symbols, hints: Hints, form: Form) -> Reading:
    """As a program prints `board[column][row]`, whichever end of a column comes first."""
    reading = _read_named([*zip(*columns, strict=True)], hints, form)
    notes = (note for note in reading.notes if note != _FLIPPED)
    said = "Each line is taken as a column, and the first line as the left one."
    return reading._replace(notes=(said, *notes))


def _read_named(grid: Symbols, hints: Hints, form: Form) -> Reading:
    named = _named(grid)
    may_differ = len(set().union(*named)) < len(set().union(*grid)) <= 3  # o is empty and O not
    try:
        reading = _read_kinds(named, hints, form)
    except ImpossiblePositionError:
        if may_differ:
            with suppress(ImpossiblePositionError):
                return _read_kinds(grid, hints, form)
        raise
    if may_differ and reading.board.ply < sum(cell not in EMPTIES for row in grid for cell in row):
        return _read_kinds(grid, hints, form)  # the two with one name were both taken as empty
    return reading


def _read_kinds(grid: Symbols, hints: Hints, form: Form) -> Reading:
    counts = Counter(chain.from_iterable(grid))
    if len(counts) > 3:
        rare = counts.most_common()[-1][0]
        number = next(number for number, row in enumerate(grid, 1) if rare in row)
        raise InputError(
            f"Row {number} from the top has {quoted(rare)}, which makes {len(counts)} kinds of "
            "cell. Use three at most: one for each player, and one for an empty cell."
        )

    def board(way: _Way) -> Board:
        players = dict(zip(way.stones, PLAYERS, strict=True))
        players.pop(way.empty or "", None)
        rows = [[*map(players.get, row)] for row in (grid[::-1] if way.flipped else grid)]
        return board_as_drawn(rows, connect=hints.connect, names=way.stones)

    def is_miscounted(way: _Way) -> bool:
        return counts[way.stones[0]] - counts[way.stones[1]] not in (0, 1)

    kinds = tuple(kind for kind, _ in counts.most_common())
    usual, others = _ways(kinds, hints.first)
    try:
        boards = playable(sorted(usual or others, key=is_miscounted), board)
    except ImpossiblePositionError as error:
        boards = {}
        with suppress(ImpossiblePositionError):
            boards = playable(others, board) if usual and others else {}
        if not boards:
            raise error from None
    way, found = next(iter(boards.items()))
    (first, second), pair = way.stones, _pair(way.stones)
    notes = []
    if len(set(boards.values())) > 1:
        if pair not in (*_PAIRS, ("X", "0")) or len({each[::2] for each in boards}) > 1:
            raise _doubt(list(boards))
        other = second.lower() if pair in _PAIRS else "2"
        as_x = ", and is X" * (first != "X")
        notes.append(f"Assuming that {first} moved first{as_x}. If not, pass --first {other}.")
    elif way.stones != pair and pair in _PAIRS and found.ply and not _said_first(pair, hints.first):
        notes.append(f"Only {first} can have moved first, so {first} is X.")
    if way.flipped:
        notes.append(_FLIPPED)
    if pair not in _PAIRS or way.empty not in _USUAL_EMPTIES:
        meanings = zip((*way.stones, way.empty), ("X", "O", "an empty cell"), strict=True)
        taken = (
            f"{quoted(kind)} as {meaning}"
            for kind, meaning in dict(meanings).items()
            if kind in counts
        )
        notes.append(f"Taking {', '.join(taken)}.")
    if hints.first and not _said_first(pair, hints.first) and found.ply:
        notes.append(
            f"The stones are {pair[0]} and {pair[1]}, so --first {hints.first} is ignored."
        )
    return sized(found, form, hints).noting(*notes)


@lru_cache(maxsize=256)
def _ways(kinds: tuple[str, ...], first: str | None) -> tuple[list[_Way], list[_Way]]:
    """Every choice of the empty kind, the first player and the way up: the usual, and the rest.

    The commonest kind is given first. The likeliest way comes first, and its error is shown.
    """
    ways = []
    for empty in sorted(kinds, key=lambda kind: kind not in EMPTIES) + [None] * (len(kinds) == 2):
        stones = [kind for kind in kinds if kind != empty]
        pair = _pair(stones)
        said = _said_first(pair, first)
        orders = [order for order in (pair, pair[::-1]) if said in (None, order[0])]
        ways += [_Way(empty, order, flipped) for flipped in (False, True) for order in orders]
    usual = [way for way in ways if _is_usual(way, first)]
    return usual, [way for way in ways if way not in usual]


def _is_usual(way: _Way, first: str | None) -> bool:
    pair = _pair(way.stones)
    may_start = way.stones == pair or pair == _COLOURS or bool(_said_first(pair, first))
    return may_start and pair in _PAIRS and way.empty in _USUAL_EMPTIES and not way.flipped


def _pair(stones: Sequence[str]) -> Names:
    """The stones in their usual order. Other pairs get a fixed one, for --first to choose by."""
    if usual := next((pair for pair in _PAIRS if set(stones) <= set(pair)), None):
        return usual
    one, two, *_ = (
        *sorted(stones, key=lambda kind: (kind != "1", kind != "X", kind in ("2", ""), kind)),
        "",
    )
    return one, two or "the other player"


def _said_first(pair: Names, first: str | None) -> str | None:
    numbered = {} if pair in _PAIRS else dict(zip("12", pair, strict=True))
    return (numbered | {name.lower(): name for name in pair}).get(first or "\n")


def _doubt(ways: list[_Way]) -> InputError:
    if len({way[::2] for way in ways}) > 1:
        return InputError(
            "These cells do not show which kind is empty, or which way is up. Write the first "
            "player as X, the second as O and an empty cell as a dot, with the top row first."
        )
    one, two = map(quoted, _pair(ways[0].stones))
    return InputError(
        f"Either {one} or {two} may have moved first. Write the first player as X and the second "
        f"as O. Or pass --first 1 if it was {one}, or pass --first 2 if it was {two}."
    )


def _named(grid: Symbols) -> Symbols:
    """With one name for the symbols that usually mean the same, such as x and X."""
    names = {kind: _stone(kind) for kind in set().union(*grid)}
    kinds = set(names.values())
    has_pair = any(map(kinds.issuperset, _PAIRS)) or _pair([*kinds - EMPTIES]) in _PAIRS
    if len(names) <= 3 and (not has_pair or kinds == names.keys() - {" "}):
        return grid
    marks = kinds & EMPTIES - {" "}
    if " " in kinds and len(marks) == 1 and (len(kinds) > 3 or marks <= set(".-_·")):
        names[" "] = marks.pop()
    return [[names[kind] for kind in row] for row in grid]


def _stone(kind: str) -> str:
    word = kind.lower().partition("_")[0]
    return word if word in _COLOURS else _STONES.get(kind, kind)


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


def _require_rectangle(grid: Symbols) -> None:
    lengths = [len(row) for row in grid]
    usual = max(lengths[:50], key=lengths[:50].count, default=0)
    for number, row in enumerate(grid, 1):
        if len(row) != usual or not row:
            others = f", and the others have {usual}" if usual else ""
            raise InputError(
                f"Row {number} from the top has {len(row)} cells{others}. Give every row the "
                "same number, and mark the empty ones."
            )
