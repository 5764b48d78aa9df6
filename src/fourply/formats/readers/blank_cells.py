"""Diagrams whose empty cells are blank, where only the expected width shows the columns."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice

from fourply.formats.forms import Hints
from fourply.formats.lines import MAX_LINE, Line, Lines
from fourply.formats.readers.diagram_cells import BARS, LEAST_SIDE, cells_of, is_heading
from fourply.game.geometry import MAX_SIDE

_Row = list[str]  # each cell with the spaces round it
_Split = Callable[[str, int], _Row | None]

_BORDER = re.compile(r"[-+=_|\s\u2500-\u257f]+")
_DASHES = re.compile(r"[-+=_\u2500\u2550]{2}")
_SHORT_GAME = re.compile(r"[0-9](?:[,;\t][0-9])*[,;\t]*")  # as a spreadsheet pads it
_WALLED = re.compile(r"\s*\|([^|]+)\|\s*")


def dot_blanks(lines: Lines, hints: Hints) -> bool:
    """If such a diagram comes next, write a dot in each of its empty cells."""
    for split in (_between_marks, _between_walls):
        rows = dict(_rows(lines, hints, split))
        if len(rows) >= LEAST_SIDE and (grid := _grid([*rows.values()], hints.width)):
            if all(_SHORT_GAME.fullmatch(line.raw) for line in map(lines.peek, rows) if line):
                return False
            dotted = {place: " ".join(row) for place, row in zip(rows, grid, strict=True)}
            run = enumerate([*islice(lines, max(rows) + 1)])
            lines.put_back([Line(line.number, dotted.get(place, line.raw)) for place, line in run])
            return True
    return False


def _rows(lines: Lines, hints: Hints, split: _Split) -> Iterator[tuple[int, _Row]]:
    """The rows that come next, each with its place among the lines ahead."""
    found, has_stones = 0, False
    for place in range(3 * MAX_SIDE):
        if (line := lines.peek(place)) is None or len(line.raw) > MAX_LINE:
            return
        text = line.raw.translate(BARS)
        row = split(text, hints.width)
        if _is_border(text) or (not (found or lines.live) and _is_heading(text, hints.width)):
            continue
        if row is None or any(len(cell.strip()) > 1 for cell in row):
            return
        if _is_heading(text, hints.width):
            return
        stones = sum(bool(cell.strip()) for cell in row)
        if not found and stones >= hints.width:  # under a full top row, no cell is blank
            return
        if has_stones and not stones and found >= hints.height:
            return
        found, has_stones = found + 1, has_stones or bool(stones)
        yield place, row


def _is_border(text: str) -> bool:
    return _BORDER.fullmatch(text) is not None and _DASHES.search(text) is not None


def _is_heading(text: str, width: int) -> bool:
    cells = cells_of(text.strip())
    return len(cells) == width and is_heading(cells)


def _between_marks(text: str, width: int) -> _Row | None:
    """A spreadsheet's cells, or bars that are missing at one side or both."""
    if text.count("|") in (width - 1, width):
        return text.split("|")
    mark = next((mark for mark in ",;\t" if text.count(mark) == width - 1), None)
    return [f" {cell} " for cell in text.replace('"', "").split(mark)] if mark else None


def _between_walls(text: str, width: int) -> _Row | None:
    """Cells of one to three characters each, with a bar only at each side."""
    if not (walled := _WALLED.fullmatch(text)):
        return None
    inside = walled[1]
    inside = {2 * width - 1: f"{inside} ", 2 * width + 1: inside[1:]}.get(len(inside), inside)
    size, rest = divmod(len(inside), width)
    if rest or size > 3 or (len(walled[1]) == 2 * width + 1 and walled[1][0] != " "):
        return None
    return [f" {inside[start : start + size]} " for start in range(0, len(inside), size)]


def _grid(rows: list[_Row], width: int) -> list[_Row] | None:
    """The cells with dots for blanks, unless these are a narrower diagram, or none."""
    if len(set(map(len, rows))) > 1:
        return None
    columns = [{cell.strip() for cell in column} for column in zip(*rows, strict=True)]
    stones = set().union(*columns) - {""}
    is_margin = any(len(column) == 1 and "" not in column for column in columns)
    if not 0 < len({stone.lower() for stone in stones}) <= 2 or stones & set("._-") or is_margin:
        return None
    left, right = (columns[side] != {""} for side in (0, -1))
    if len(columns) > width:  # a stone outside the bars shows which side has none
        if left == right:
            return None
        rows = [row[:-1] if left else row[1:] for row in rows]
    elif not (left or right or all(row[0] and row[-1] for row in rows)):
        return None
    return [[cell.strip() or "." for cell in row] for row in rows]
