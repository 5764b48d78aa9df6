"""From lines of text to a rectangle of cells, whatever parts them or stands before them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase, punctuation

from fourply.formats.lines import MAX_LINE
from fourply.formats.readers.diagrams import EMPTIES, SYMBOLS
from fourply.game.geometry import MAX_SIDE

Cells = tuple[str, ...]

LEAST_SIDE = 4  # in fewer cells than this, ordinary words have as few kinds as a row
BARS = str.maketrans("│┃║¦", "||||")
# Where these marks are cells, full-width twins keep them from making a comment or a border.
MARKS = "#+=~`"
AS_CELLS = {ord(mark): ord(mark) + 0xFEE0 for mark in MARKS}
_AS_TYPED = {**BARS, **{twin: mark for mark, twin in AS_CELLS.items()}}
_SHORTCODE = re.compile(r"(?:<a?)?:([a-z][\w+-]{0,40}):(?:[0-9]+>)?")
# A sender's name, a time, or the marks of a quoted message.
_PREFIX = re.compile(r"(?:.{0,80}?(?:[^\s:]:|\d:\d\d[^\s:]*)\s+(?=[^:]{4,}$))?(?:>+ )*")
_LABEL = re.compile(r"([0-9]{1,2}):\s+")
_BOXES = re.compile(r"(?:\[ ?. ?\] ?){2,}|(?:\( ?. ?\) ?){2,}")
_QUOTED_SPACE = re.compile(r"""(?<![^\s,\[(])(['"]) ?\1""")
_WORD = re.compile(r"""[^\s|,;:'"\[\]()]+""")
_NUMBER = re.compile(r"\+?(-?(?:0|[1-9][0-9]?))(?:\.0*)?")
# What people see as one character: a flag, or a sign with its accents, skin tone and joined signs.
_SIGN = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}"
    r"|.(?:[\u0300-\u036f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d.)*"
)
_ONE_CELL = re.compile(rf"{_SIGN.pattern}|-?\w+|")
_COUNTINGS = (
    [*map(str, range(MAX_SIDE + 1))],
    [*map(str, range(1, MAX_SIDE + 1))],
    ascii_lowercase,
)
_HEADINGS = [*map("".join, _COUNTINGS)]


def prefix_of(text: str) -> str:
    return next(_PREFIX.finditer(text))[0]


def _without_prefix(text: str) -> str:
    return _PREFIX.sub("", _SHORTCODE.sub(r" \1 ", text), count=1)


@lru_cache(maxsize=128)
def cells_of(text: str) -> Cells:
    """A line's cells, after any words that stand before them.

    >>> cells_of("Ann: 0 -1 1. 0"), cells_of("6 eRYe"), cells_of("|a| |b|")
    (('0', '-1', '1', '0'), ('6', 'e', 'R', 'Y', 'e'), ('a', ' ', 'b'))
    """
    if SYMBOLS.issuperset(words := text[:MAX_LINE].split()):  # the commonest case, quickly
        return tuple(words)
    if label := _LABEL.match(text):
        return label[1], *_cells(text[label.end() :])
    return _cells(text)


def _cells(text: str) -> Cells:
    text = _QUOTED_SPACE.sub(".", _without_prefix(text[:MAX_LINE].translate(_AS_TYPED))).strip()
    if _BOXES.fullmatch(text):
        return tuple(box.strip() or " " for box in re.findall(r"[\[(](.{1,3}?)[\])]", text))
    before, *fields = map(_WORD.findall, text.removesuffix("|").split("|"))
    if len(fields) + bool(before) > 2 and all(map(_is_one_cell, fields)):
        return (*map(_plain, before), *(_plain(field[0]) if field else " " for field in fields))
    words = _WORD.findall(text)
    if len(words) > 2 and all(map(_NUMBER.fullmatch, words[-LEAST_SIDE:])):
        return tuple(map(_plain, words))
    if parted := _parted(" ".join(words)):
        return parted
    are_cells = len(set(words[-5:])) < len(words[-5:])
    run = None if are_cells else next((word for word in words[::-1] if len(word) > 2), None)
    cells: list[str] = []
    for word in words:
        is_label = not cells and len(word) == 2 and word.isdigit() and len(words) > 1
        is_run = word == run or (SYMBOLS.issuperset(word) and not is_label)
        cells += _SIGN.findall(word) if is_run else [word]
    return tuple(cells)


def rows_in_line(text: str) -> list[Cells]:
    """The rows of a diagram that is all on one line, with some mark between them."""
    if len(text) <= LEAST_SIDE**2:
        return []
    text = _without_prefix(text[:MAX_LINE])
    for mark in dict.fromkeys(re.findall(r"[^\w.]", text[: MAX_SIDE * MAX_SIDE])):
        parts = text.strip(mark).split(mark)
        if LEAST_SIDE <= len(parts) <= MAX_SIDE:
            rows = [cells_of(part.strip()) for part in parts]
            is_even = {len(row) for row in rows} == {len(rows[0])} and len(rows[0]) >= LEAST_SIDE
            if is_even and len(set().union(*rows)) <= 3:
                return rows
    return []


def is_heading(cells: Cells) -> bool:
    """The columns' numbers, from 0 or 1, or their letters."""
    bare = "".join(cells).lower().removeprefix(" " * (len(cells) > LEAST_SIDE))
    if not bare[:1].isalnum() and len(set(cells)) <= LEAST_SIDE:
        return False
    if len(set(cells)) > LEAST_SIDE:
        bare = re.sub(r"\W", "", bare)
        if len(bare) < 3:  # a row's label, before signs
            return False
    is_spelled = bare.startswith("onetwothree")
    return is_spelled or (bool(bare) and any(heading.startswith(bare) for heading in _HEADINGS))


def rectangle(rows: Sequence[Cells], width: int) -> tuple[list[Cells], str]:
    """The rows without labels and margins, and the first text that was cut off but is no label.

    Nothing is cut that is of the same kind as a cell: such rows are left to be refused.
    """
    if set(map(len, rows)) == {width} and len(set().union(*rows)) <= 3:
        return list(rows), ""
    if are_labels([row[:1] for row in rows]):
        rows = [row[1:] for row in rows]
    if are_labels([row[-1:] for row in rows]) or _is_margin(rows, -1, width):
        rows = [row[:-1] for row in rows]
    for size in range(min(*map(len, rows), MAX_SIDE + 1), LEAST_SIDE - 1, -1):
        grid, cut = [row[-size:] for row in rows], [row[:-size] for row in rows]
        kinds = set().union(*grid)
        if len(kinds) > 3 or _is_margin(grid, 0, width) or are_labels([row[:1] for row in grid]):
            continue
        ends = [words[-1:] for words in cut]
        if not all(ends) and are_labels([*filter(None, ends)]):
            break  # a line with no label may be no row
        if are_labels(ends) or not any(kinds.intersection(end) for end in ends):
            return grid, next((" ".join(words) for words in cut if words), "").strip()
        break
    return list(rows), ""


def _is_one_cell(words: list[str]) -> bool:
    text = " ".join(words)
    return len(text) < 2 or (
        len(words) == 1 and (not SYMBOLS.issuperset(text) or bool(_NUMBER.fullmatch(text)))
    )


def _plain(word: str) -> str:
    return number[1] if (number := _NUMBER.fullmatch(word)) else word


def _parted(text: str) -> Cells:
    """The cells, if one mark stands between every two. It takes five to be sure of that."""
    marks = (mark for mark in dict.fromkeys(text) if mark in punctuation)
    for mark in sorted(marks, key=lambda mark: (mark not in "/!", text.endswith(mark))):
        start, *rest = text.strip(f"{mark} ").split(mark)
        *before, first = start.split() or [""]
        cells = (first, *map(str.strip, rest))
        if len(cells) > LEAST_SIDE and all(cell and _ONE_CELL.fullmatch(cell) for cell in cells):
            if mark in EMPTIES and (SYMBOLS - EMPTIES).issuperset("".join(cells)):
                continue  # stones with an empty cell between each two
            return (*before, *cells)
    return ()


def are_labels(ends: list[Cells]) -> bool:
    labels = ["".join(end).lower() for end in ends]
    if len(labels) < LEAST_SIDE or labels[0] == labels[1]:
        return False
    return any([*counting[: len(labels)]] in (labels, labels[::-1]) for counting in _COUNTINGS)


def _is_margin(rows: Sequence[Cells], side: int, width: int) -> bool:
    """Whether the first or last column is one sign all the way down, which is no kind of cell."""
    signs = {row[side] if row else " " for row in rows}
    if len(signs) > 1 or len(rows[0]) == width or len(rows) < LEAST_SIDE:
        return False
    inner = [set(column) for column in zip(*(row[-LEAST_SIDE:-1] for row in rows), strict=False)]
    kinds = set().union(*rows) - signs
    columns = map(set, zip(*map(reversed, rows), strict=False))
    if any(signs < column for column in columns):
        return False  # it shares a column with other cells
    if len(kinds) <= 2 and (SYMBOLS - EMPTIES).issuperset(signs) and SYMBOLS.issuperset(kinds):
        return False  # a column full of one player's stones
    # Beside full columns of two kinds, it may be the only empty column.
    could_be_empty = len(kinds) <= 2 and all(len(column) == 2 for column in inner)
    return (
        not could_be_empty
        and not any(signs & column for column in inner)
        and (len(kinds) > 2 or not signs & EMPTIES or bool(kinds & EMPTIES))
    )


def counts_down(cells: Cells, width: int) -> bool:
    """Whether these are the numbers or letters of so many columns, from right to left."""
    return len(set(cells)) == len(cells) == width > 2 and is_heading(cells[::-1])
