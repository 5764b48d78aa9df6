"""One diagram's rows as a position, once they have been found in the text."""

from __future__ import annotations

from fourply.formats.forms import Form, Hints, Reading, quoted
from fourply.formats.lines import Line, require_short
from fourply.formats.readers.diagram_cells import (
    BARS,
    LEAST_SIDE,
    Cells,
    are_labels,
    cells_of,
    counts_down,
    rectangle,
)
from fourply.formats.readers.diagrams import EMPTIES, SYMBOLS, read_symbols
from fourply.game.geometry import MAX_SIDE
from fourply.support.errors import InputError

MOST_LINES = 3 * MAX_SIDE  # with a rule between each two rows, and some to spare

Row = tuple[Line, Cells]


def read_rows(rows: list[Row], closed: bool, captions: list[str], hints: Hints) -> Reading:
    for line, _ in rows:
        require_short(line.raw)
    grid, cut = rectangle(without_rules([cells for _, cells in rows]), hints.width)
    if len(grid) > MAX_SIDE:
        rest = " Nothing after it was read." * (len(rows) > MOST_LINES)
        raise InputError(
            f"The diagram has over {MAX_SIDE} rows. Put a blank line between diagrams.{rest}"
        )
    if len(grid) == 1 < hints.height and not closed:
        raise InputError(
            f"{quoted(rows[0][0].text)} is neither moves nor a whole diagram. Give every row, each "
            "on a line of its own."
        )
    if len(grid[0]) < min(LEAST_SIDE, hints.width) and _lacks_empties(rows, grid):
        raise InputError(
            "A space is not a cell here. Write a dot in each empty cell. If the board is this "
            "narrow, give its --width."
        )
    if len(grid) == hints.height + 1 and set(grid[0]) == set(rows[0][1]) and _has_lid(rows):
        grid, captions = grid[1:], [*captions, rows[0][0].text]
    passed = [*captions, cut] if cut else captions
    width = len(grid[0]) if grid else 0
    backwards = [text for text in passed if counts_down(cells_of(text), width)]
    notes = [passed_over(text) for text in passed if text not in backwards]
    if backwards:
        grid = [row[::-1] for row in grid]
        notes.append("The columns are numbered from the right, so the diagram is read that way.")
    if width == hints.width - 1 and any(" " in row for row in grid):
        notes.append("If an empty column at one side has no bar outside it, add that bar.")
    return read_symbols(grid, hints, Form.DIAGRAM).noting(*notes)


def line_at_fault(rows: list[Row]) -> int:
    strange = [line for line, cells in rows if not SYMBOLS.issuperset(cells[1:])]
    return (strange[0] if strange else rows[0][0]).number


def passed_over(text: str) -> str:
    return f"Passed over {quoted(text)}, which is not part of a diagram."


def without_rules(grid: list[Cells]) -> list[Cells]:
    """Dashes are a row only if they are as long as one, and no other symbol marks an empty cell."""
    rows = [row for row in grid if set(row) not in ({"-"}, {"_"})]
    if len(rows) == len(grid):
        return grid
    if are_labels([row[:1] for row in rows]):
        return rows
    kinds = set().union(*rows)
    width = min(map(len, rows or grid))
    # Beside dashes that are cells, a symbol that usually marks an empty cell is a stone.
    dashes = kinds & {"-", "_"} or (set() if kinds & EMPTIES else {"-", "_"})
    kept = [row for row in grid if row in rows or (len(row) == width and row[0] in dashes)]
    has_floor = rows and kept[-1] not in rows and kept[0] not in rows
    return kept[:-1] if has_floor else kept


def _lacks_empties(rows: list[Row], grid: list[Cells]) -> bool:
    """Whether spaces stand before the stones, and no symbol marks an empty cell."""
    return all(line.raw[0].isspace() for line, _ in rows) and not EMPTIES & set().union(*grid)


def _has_lid(rows: list[Row]) -> bool:
    """Whether dashes at the top are a border: the floor is the same, or only they lack bars."""
    (top, cells), *below = rows
    if top == below[0][0] or len(cells) != len(below[0][1]):  # all on one line, or left out already
        return False
    has_bars = ["|" in line.raw.translate(BARS) for line, _ in rows]
    is_unlike = not has_bars[0] and all(has_bars[1:])
    has_floor = top.text == below[-1][0].text and any(row != cells for _, row in below)
    return set(cells) in ({"-"}, {"_"}) and (is_unlike or has_floor)
