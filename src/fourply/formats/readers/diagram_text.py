"""Finding diagrams in text, and their cells among borders, brackets, labels and captions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from string import ascii_lowercase

from fourply.formats.forms import Form, Found, Hints, Reading, attempt, quoted
from fourply.formats.lines import MAX_LINE, Line, Lines, require_short
from fourply.formats.moves import count_moves
from fourply.formats.readers.diagrams import EMPTIES, SYMBOLS, read_symbols
from fourply.game.geometry import MAX_SIDE
from fourply.support.errors import InputError

_BARS = str.maketrans("│┃║¦", "||||")
_RULE = re.compile(r"(?=.*[+=~`\u2500-\u257f])[-+=~`_|:\s\u2500-\u257f]+")
_BOXES = re.compile(r"(?:\[ ?. ?\] ?){2,}|(?:\( ?. ?\) ?){2,}")
_QUOTED_SPACE = re.compile(r"""(?<![^\s,\[(])(['"]) ?\1""")
_PADDING = re.compile(r"""[\s|,;:'"\[\]()]""")
_LABEL = re.compile(r"([0-9]{2})[\s|:]+(?=[^0-9\s|])")
_TURN = re.compile(r"(?i)([xo])(?: is)?(?: to (?:move|play)|'s (?:turn|move))")
_MOST_LINES = 3 * MAX_SIDE  # with a rule between each two rows, and some to spare

_Row = tuple[Line, list[str]]


def starts_diagram(lines: Lines, hints: Hints, *, lone: bool) -> bool:
    """Whether the next line is the first of a diagram. Rows of digits may as well be moves."""
    text = next(lines.upcoming()).text
    cells, is_moves = _cells(text), bool(count_moves(text, hints))
    if is_moves and lines.live:
        return False
    is_heading = _is_heading(text) and len(cells) > 2
    if not is_heading and not _is_row(cells):
        return False
    if not is_heading and not is_moves and not set(cells) <= set("012-_"):
        return True
    if len(cells) < min(4, hints.width) and lines.live:
        return False
    wanted = 2 if lines.live else _MOST_LINES
    texts = (line.text for line in lines.upcoming() if not is_rule(line.text))
    block = []
    for following in islice(texts, is_heading, wanted):
        if not _is_row(_cells(following)):
            break
        block.append(following)
    if len(block) < 2 - is_heading:
        return False
    unlike_moves = [row for row in block if not count_moves(row, hints)]
    grid = [_cells(row) for row in block]
    if any(not set(row) <= set("012") for row in map(_cells, unlike_moves)):
        return True
    if len(set(map(len, grid))) > 1:
        return 2 * len(unlike_moves) > len(block)
    if unlike_moves:
        return True
    fits = len(grid[0]) == hints.width and len(grid) == hints.height
    if fits and not lone:
        raise InputError(
            "These lines may be a diagram, or a position each. "
            "Say which with --from diagram or --from moves."
        )
    return fits


def read_diagrams(lines: Lines, hints: Hints) -> Iterator[Found]:
    while True:
        rows, closed, caption = _block(lines, hints)
        if not rows:
            return
        found = attempt(_read, rows, closed, hints)
        if caption and isinstance(found, Reading):
            found = found.noting(f"Passed over {quoted(caption)}, which is not part of a diagram.")
        if isinstance(found, Reading) and not lines.live and not hints.first:
            found = _checked_against_turn(found, lines)
        yield _line_at_fault(rows), found
        if len(rows) > _MOST_LINES:
            return


def is_rule(text: str) -> bool:
    """Whether this is a border, and not a row of empty cells."""
    return _RULE.fullmatch(text.translate(_BARS)) is not None


def _checked_against_turn(reading: Reading, lines: Lines) -> Reading:
    """With equal counts, "O to move" under a diagram is the only sign that O started."""
    below = [*islice((line.text for line in lines.upcoming() if not is_rule(line.text)), 2)]
    if len(below) != 1:  # words with more after them may belong to the next diagram
        return reading
    turn, board = _TURN.match(below[0]), reading.board
    if not turn or turn[1].upper() == board.to_move or board.is_over:
        return reading
    hint = " If O moved first, pass --first o." * (board.ply % 2 == 0)
    return reading.noting(f"By the counts {board.to_move} is to move, not {turn[1].upper()}.{hint}")


def _block(lines: Lines, hints: Hints) -> tuple[list[_Row], bool, str]:
    """One diagram's rows, whether the column numbers closed it, and any words before it."""
    rows: list[_Row] = []
    caption = ""
    while len(rows) <= _MOST_LINES and (line := lines.peek()) is not None:
        if line.is_blank and rows and not _goes_on(rows, lines, hints):
            break
        if line.is_blank or is_rule(line.text):
            next(lines)
            continue
        cells = _cells(line.text)
        if _is_caption(line.text, cells):
            if rows and not _goes_on(rows, lines, hints, skip=1):
                break
            caption = next(lines).text
            continue
        next(lines)
        lettered = bool(rows) and not set(rows[-1][1]) <= set("012")
        if not (_is_heading(line.text) and (lettered or not set(cells) <= set("012"))):
            rows.append((line, cells))
        elif rows:
            return rows, True, caption
    return rows, False, caption


def _goes_on(rows: list[_Row], lines: Lines, hints: Hints, skip: int = 0) -> bool:
    """Whether a gap is inside a diagram: the rows after it are needed to make up its height."""
    width = len(rows[-1][1])
    expected = width == hints.width
    if expected and len(rows) >= hints.height:
        return False
    run: list[Line] = []
    for line in islice(lines.upcoming(), skip, None):
        cells = _cells(line.text)
        if (run and line.number > run[-1].number + 1) or len(cells) != width or not _is_row(cells):
            break
        run.append(line)
    if expected:
        return 0 < len(run) <= hints.height - len(rows)
    return len(run) == 1 and all(b.number > a.number + 1 for (a, _), (b, _) in pairwise(rows))


def _read(rows: list[_Row], closed: bool, hints: Hints) -> Reading:
    for line, _ in rows:
        require_short(line.raw)
    grid = _without_labels(_without_rules([cells for _, cells in rows]))
    if len(grid) > MAX_SIDE:
        rest = " Nothing after it was read." * (len(rows) > _MOST_LINES)
        raise InputError(
            f"The diagram has over {MAX_SIDE} rows. Put a blank line between diagrams.{rest}"
        )
    if len(grid) == 1 < hints.height and not closed:
        raise InputError(
            f"{quoted(rows[0][0].text)} is neither moves nor a whole diagram. Give every row, each "
            "on a line of its own."
        )
    return read_symbols(grid, hints, Form.DIAGRAM)


def _line_at_fault(rows: list[_Row]) -> int:
    strange = (line for line, cells in rows if not set(cells[1:]) <= SYMBOLS)
    return next(strange, rows[0][0]).number


def _cells(text: str) -> list[str]:
    text = _QUOTED_SPACE.sub(".", text[:MAX_LINE].translate(_BARS))
    if _BOXES.fullmatch(text):
        return [box.strip() or " " for box in re.findall(r"[\[(](.{1,3}?)[\])]", text)]
    if label := _LABEL.match(text):
        return [label[1], *_PADDING.sub("", text[label.end() :])]
    parts = [_PADDING.sub("", part) for part in text.removeprefix("|").removesuffix("|").split("|")]
    if len(parts) > 2 and all(len(part) <= 1 for part in parts):
        return [part or " " for part in parts]
    return list("".join(parts))


def _is_row(cells: list[str]) -> bool:
    """Mostly cells: a row with a slip in it is still a row, and gets a message of its own."""
    strange = [cell for cell in cells[1:] if cell not in SYMBOLS]
    labelled = len(cells) > 3 and cells[0].isdigit() and not set(cells[1:]) <= set("012")
    if cells and cells[0] not in SYMBOLS and not labelled:
        strange.append(cells[0])
    digits = sum(map(str.isdigit, cells[1:]))
    if digits and (any(map(str.isdigit, strange)) or cells[0] not in SYMBOLS):
        return False
    return bool(cells) and 4 * len(strange) < len(cells)


def _is_caption(text: str, cells: list[str]) -> bool:
    letters = sum(cell.isalpha() and cell not in SYMBOLS for cell in cells)
    return letters > 2 and not _is_row(cells) and not _is_heading(text)


def _is_heading(text: str) -> bool:
    """The columns' numbers, from 0 or 1, or their letters."""
    bare = _PADDING.sub("", text.translate(_BARS)).lower()
    numbers = "".join(map(str, range(MAX_SIDE + 1)))
    return bool(bare) and any(s.startswith(bare) for s in (numbers, numbers[1:], ascii_lowercase))


def _without_rules(grid: list[list[str]]) -> list[list[str]]:
    """Dashes are a row only if they are as long as one, and no other symbol marks an empty cell."""
    rows = [row for row in grid if set(row) not in ({"-"}, {"_"})]
    empties = {symbol for row in rows for symbol in row} & EMPTIES
    width = len(rows[0]) if rows else min(map(len, grid))
    kept = [row for row in grid if row in rows or (len(row) == width and empties <= set(row))]
    has_floor = rows and kept[-1] not in rows and kept[0] not in rows
    return kept[:-1] if has_floor else kept


def _without_labels(grid: list[list[str]]) -> list[list[str]]:
    firsts = [row[0] if row else "" for row in grid]
    countings = ([str(n + start) for n in range(len(grid))] for start in (0, 1))
    if len(grid) > 3 and any(firsts in (labels, labels[::-1]) for labels in countings):
        return [row[1:] for row in grid]
    return grid
