"""Finding diagrams in text: which lines are rows, and which are borders, headings or captions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice, pairwise, takewhile

from fourply.formats.forms import Found, Hints, Reading, attempt
from fourply.formats.lines import MAX_LINE, Line, Lines
from fourply.formats.moves import count_moves
from fourply.formats.readers.blank_cells import dot_blanks
from fourply.formats.readers.diagram_cells import (
    AS_CELLS,
    BARS,
    LEAST_SIDE,
    MARKS,
    Cells,
    are_labels,
    cells_of,
    counts_down,
    is_heading,
    prefix_of,
    rectangle,
    rows_in_line,
)
from fourply.formats.readers.diagram_rows import (
    MOST_LINES,
    Row,
    line_at_fault,
    passed_over,
    read_rows,
    without_rules,
)
from fourply.formats.readers.diagrams import EMPTIES, SYMBOLS
from fourply.game.geometry import MAX_SIDE
from fourply.support.errors import InputError

_RULE = re.compile(r"(?:>+ )*(?=.*[+=~`\u2500-\u257f])[-+=~`_|:\s\u2500-\u257f]+")
_TURN = re.compile(r"(?i)([xo])(?: is)?(?: to (?:move|play)|'s (?:turn|move))")
_WORDS = re.compile(r"[^\W\d_]{2}|<[-=]|←")
_MOST_CAPTIONS = 10


def starts_diagram(lines: Lines, hints: Hints, *, lone: bool) -> bool:
    """Whether the next line is the first of a diagram. Rows of digits may as well be moves."""
    text = next(lines.upcoming()).text
    cells, is_moves = cells_of(text), bool(count_moves(text, hints))
    if is_moves and lines.live:
        return False
    if (rows := rows_in_line(text)) and not is_moves:
        return _is_plainly_a_board(rows, hints, lone)
    if remark := _remark(lines, []):
        below = (line.raw for line in islice(_ahead(lines), 1, None))
        return starts_diagram(Lines([text.removesuffix(remark), *below]), hints, lone=lone)
    headed = (is_heading(cells) and len(cells) > 2) or counts_down(cells, hints.width)
    if (headed or _is_usual(text)) and _starts_usual_rows(lines, hints, headed, lone):
        return True
    if not headed and (not _has_few_kinds(cells) or (lines.live and _holds_moves(text, hints))):
        return False
    copy = Lines(line.raw for line in _ahead(lines))
    rows = [cells for _, cells in _block(copy, hints, captioned=False)[0]]
    return bool(rows) and _is_plainly_a_board(without_rules(rows), hints, lone)


def is_like_rows_below(lines: Lines) -> bool:
    """Whether the next line, which may pass for a title, ends as the rows under it do."""
    texts = (line.text for line in lines.sample() if not is_rule(line.text))
    rows = [*map(cells_of, islice(texts, LEAST_SIDE))]
    if len(rows) < LEAST_SIDE or len(set(map(len, rows))) > 1:
        return False
    return len(rows[0]) > LEAST_SIDE and len({cell for row in rows for cell in row[1:]}) <= 3


def read_diagrams(lines: Lines, hints: Hints) -> Iterator[Found]:
    start = lines.peek()
    while True:
        rows, closed, captions = _block(lines, hints)
        if not rows:
            if start and captions:
                yield (
                    start.number,
                    InputError(
                        "There is no diagram here. Give rows of cells, such as X, O and dots."
                    ),
                )
            return
        start = None
        found = attempt(read_rows, rows, closed, captions, hints)
        if isinstance(found, Reading) and not lines.live and not hints.first:
            found = _checked_against_turn(found, lines)
        yield rows[0][0].number if isinstance(found, Reading) else line_at_fault(rows), found
        if len(rows) > MOST_LINES:
            return


def is_rule(text: str) -> bool:
    """Whether this is a border, and not a row of empty cells."""
    return _RULE.fullmatch(text.translate(BARS)) is not None


def keep_marks(lines: Lines, hints: Hints, above: Sequence[Row] = ()) -> bool:
    """Where the next line only looks like a comment or a border, make it and those below rows.

    With a gap under each row, one such line would end the diagram, so all are judged from the top.
    """
    first, is_spaced = lines.peek(), not above and _has_gap_below(lines)
    if not first or not (is_spaced or "#" in first.raw or is_rule(first.text[:MAX_LINE])):
        return False
    run: list[Line] = []
    rows = [cells for _, cells in above]
    for line in _ahead(lines):
        marked = line._replace(raw=line.raw.translate(AS_CELLS))
        cells = cells_of(marked.raw.strip())
        may_go_on = len(rows) < hints.height or (is_spaced and len(rows[-1]) != hints.width)
        is_gap = not line.raw.strip() and may_go_on and not lines.live
        if rows and (is_gap or (is_rule(line.text) and len(cells) > 2 * len(rows[-1]))):
            run.append(line)
            continue
        is_moves = lines.live and count_moves(line.text, hints)
        if not rows and (whole := rows_in_line(marked.raw.strip())):
            run, rows = [marked], whole
            break
        if is_moves or not _has_few_kinds(cells) or is_heading(cells):
            break
        run.append(marked)
        rows.append(cells)
    if len(rows) < LEAST_SIDE or all(
        (count_moves(line.text, hints) or 0) > 3 for line in islice(_ahead(lines), len(run))
    ):
        return False
    grid = rectangle(rows, hints.width)[0]
    kinds = set().union(*grid)
    marks = kinds.intersection(MARKS)
    margin = all(row[0] in marks for row in grid if row)  # as when every row is a comment
    is_among_cells = any(marks & set(row[margin:]) and len(set(row)) > 1 for row in grid)
    is_whole = len(grid) >= hints.height or (is_heading(cells) and len(cells) == len(grid[0]))
    is_only_empty = is_whole and bool(marks) and not kinds & EMPTIES
    if len(kinds) > 3 or len(set(map(len, grid))) > 1 or not (is_among_cells or is_only_empty):
        return False
    typed = [*islice(lines, len(run))]
    lines.put_back(run)
    return run[0] != typed[0]


def _has_gap_below(lines: Lines) -> bool:
    first, below = lines.peek(), None if lines.live else lines.peek(1)
    return bool(first and first.raw.strip() and below and not below.raw.strip())


def _holds_moves(text: str, hints: Hints) -> bool:
    """Whether this may be a game, right or wrong, whose writer is waiting for the answer."""
    starts_with_moves = (count_moves(text.split()[0], hints) or 0) > 1
    return ":" not in text and (starts_with_moves or len(re.findall("[1-9]", text)) > 1)


def _ahead(lines: Lines) -> Iterator[Line]:
    return filter(None, takewhile(bool, map(lines.peek, islice(count(), MOST_LINES + MAX_SIDE))))


def _starts_usual_rows(lines: Lines, hints: Hints, headed: bool, lone: bool) -> bool:
    """Rows in the usual symbols are a diagram even with a fault, which then gets its message."""
    text = next(lines.upcoming()).text
    cells = cells_of(text)
    if not headed and not count_moves(text, hints) and not set(cells) <= set("012-_"):
        return True
    if len(cells) < min(LEAST_SIDE, hints.width) and lines.live:
        return False
    texts = (line.text for line in lines.upcoming() if not is_rule(line.text))
    block = [*takewhile(_is_usual, islice(texts, headed, 2 if lines.live else MOST_LINES))]
    if len(block) < 2 - headed:
        return False
    unlike_moves = [row for row in block if not count_moves(row, hints)]
    if any(not set(cells_of(row)) <= set("012") for row in unlike_moves):
        return True
    if len({len(cells_of(row)) for row in block}) > 1:
        return 2 * len(unlike_moves) > len(block)
    fits = (len(cells_of(block[0])), len(block)) == (hints.width, hints.height)
    if fits and not lone and not unlike_moves:
        raise InputError(
            "These lines may be a diagram, or a position each. "
            "Say which with --from diagram or --from moves."
        )
    return fits or bool(unlike_moves)


def _is_plainly_a_board(rows: list[Cells], hints: Hints, lone: bool) -> bool:
    """Whether rows of any symbols are a diagram, and not lines of moves, a table or words."""
    grid = rectangle(rows, hints.width)[0]
    size = max(map(len, grid)), len(grid)
    fits = size == (hints.width, hints.height)
    as_moves = [bool(count_moves(" ".join(row[len(row[0]) > 1 :]), hints)) for row in grid if row]
    if len(set(map(len, grid))) > 1 or len(set().union(*grid)) > 3:  # a diagram with a slip?
        are_rows = all(len(set(row)) <= 4 and not "".join(row).isdigit() for row in grid)
        return fits and are_rows and not any(as_moves)
    if fits:
        return lone or not all(as_moves)
    return min(size) >= LEAST_SIDE and (not any(as_moves) or (lone and not all(as_moves)))


def _checked_against_turn(reading: Reading, lines: Lines) -> Reading:
    """With equal counts, "O to move" under a diagram is the only sign that O started."""
    below = [*islice((line.text for line in lines.upcoming() if not is_rule(line.text)), 2)]
    if len(below) != 1:  # words with more after them may belong to the next diagram
        return reading
    turn, board = _TURN.match(below[0]), reading.board
    if not turn:
        return reading.noting(passed_over(below[0]))
    if turn[1].upper() == board.to_move or board.is_over:
        return reading
    hint = " If O moved first, pass --first o." * (board.ply % 2 == 0)
    return reading.noting(f"By the counts {board.to_move} is to move, not {turn[1].upper()}.{hint}")


def _block(
    lines: Lines, hints: Hints, *, captioned: bool = True
) -> tuple[list[Row], bool, list[str]]:
    """One diagram's rows, whether the column numbers closed it, and any words before it.

    Unless it may be `captioned`, there are no rows if words come first.
    """
    rows: list[Row] = []
    captions: list[str] = []
    while len(rows) <= MOST_LINES and (line := lines.peek()) is not None:
        if not rows and dot_blanks(lines, hints):
            continue
        text = line.text
        is_skipped = line.is_blank or is_rule(text)
        may_hide_rows = is_skipped or "#" in line.raw or (not rows and _has_gap_below(lines))
        if line.raw and may_hide_rows and keep_marks(lines, hints, rows):
            continue
        if line.is_blank and rows and not _goes_on(rows, lines, hints):
            break
        if is_skipped:
            next(lines)
            continue
        if remark := _remark(lines, rows):
            captions.append(remark)
            lines.put_back([next(lines)._replace(raw=text.removesuffix(remark))])
            continue
        cells = cells_of(text)
        if counts_down(cells, len(cells)) and len(cells) >= LEAST_SIDE:
            captions = [*captions[-_MOST_CAPTIONS:], next(lines).text]
            if rows:
                return rows, True, captions
            continue
        if not rows and (whole := rows_in_line(text)):
            return [(line, row) for row in whole], bool(next(lines)), captions
        headed = is_heading(cells)
        if not headed and not _is_usual(text) and _is_caption(cells, rows, lines, hints):
            if not captioned or (rows and not _goes_on(rows, lines, hints, skip=1)):
                break
            captions = [*captions[-_MOST_CAPTIONS:], next(lines).text]
            continue
        next(lines)
        lettered = bool(rows) and not set(rows[-1][1]) <= set("012")
        if not (headed and (lettered or not set(cells) <= set("012"))):
            rows.append((line, cells))
        elif rows:
            return rows, True, captions
    return rows, False, captions


def _remark(lines: Lines, rows: list[Row]) -> str:
    """Words after the next line's cells, which start where the rows near it end."""
    line = lines.peek()
    if not line or len(line.raw) > MAX_LINE or not _WORDS.search(text := line.text):
        return ""
    below = islice(_ahead(lines), 1, LEAST_SIDE) if not (rows or lines.live) else ()
    for other in (each.text for each in (*(row for row, _ in rows[-1:]), *below)):
        row, rest = text[: len(other)], text[len(other) :]
        if not (rest[:1].isspace() and _WORDS.search(rest)):
            continue
        cells, near = cells_of(row), cells_of(other)
        ours, theirs = set(cells[1:]), set(near[1:])
        is_alike = len(cells) == len(near) >= LEAST_SIDE and len(ours | theirs) <= 3
        if is_alike and ours & theirs and not (ours | theirs).issuperset(cells_of(rest.strip())):
            return rest.strip()
    return ""


def _goes_on(rows: list[Row], lines: Lines, hints: Hints, skip: int = 0) -> bool:
    """Whether a gap is inside a diagram: the rows after it are needed to make up its height."""
    width = len(rows[-1][1])
    expected = width == hints.width
    labels = [cells[:1] for _, cells in rows]
    if are_labels(labels) and not lines.live:  # then their count goes on too
        below = [cells_of(line.text) for line in islice(lines.upcoming(), skip, skip + 1)]
        return any(len(row) == width and are_labels([*labels, row[:1]]) for row in below)
    if expected and len(rows) >= hints.height:
        return False
    run: list[Line] = []
    for line in islice(lines.upcoming(), skip, None):
        cells = cells_of(line.text)
        is_row = len(cells) == width and (_is_usual(line.text) or _has_few_kinds(cells))
        if (run and line.number > run[-1].number + 1) or not is_row or is_rule(line.text):
            break
        run.append(line)
    if expected:
        return 0 < len(run) <= hints.height - len(rows)
    return len(run) == 1 and all(b.number > a.number + 1 for (a, _), (b, _) in pairwise(rows))


def _is_usual(text: str) -> bool:
    """Mostly the usual symbols, after at most a row's number. A row with a slip is still a row."""
    cells = cells_of(text)
    if ":" in text and prefix_of(text).strip(" :0123456789"):
        return False
    if SYMBOLS.issuperset(cells):
        return bool(cells)
    labelled = len(cells) > 3 and cells[0].isdigit() and not set(cells[1:]) <= set("012")
    strange = "".join(cell for cell in cells[labelled:] if cell not in SYMBOLS)
    if any(map(str.isdigit, cells[1:])) and (re.search(r"\d", strange) or cells[0] not in SYMBOLS):
        return False
    return 4 * len(strange) < len(cells)


def _has_few_kinds(cells: Cells, width: int = 0) -> bool:
    """Whether the line ends as a row does, in three kinds at most, but for a label."""
    width = width or min(len(cells), LEAST_SIDE + 1)
    tails = (cells[-width:], cells[-width - 1 : -1])
    return any(len(tail) >= max(width, LEAST_SIDE) and len(set(tail)) <= 3 for tail in tails)


def _is_caption(cells: Cells, rows: list[Row], lines: Lines, hints: Hints) -> bool:
    """Whether a line of unusual symbols is unlike the row above it, or else the line below."""
    if not cells or _is_plain(cells):
        return False
    near = rows[-1][1] if rows else _row_below(lines)
    is_worded = sum(sign.isalpha() and sign not in SYMBOLS for sign in "".join(cells)) > 2
    if not _has_few_kinds(near):
        return not rows or is_worded
    width = min(len(near), hints.width)
    shared = sum(cell in near[-width:] for cell in cells[-width:])
    if 2 * shared > len(cells) >= width - 1 and max(map(len, cells)) <= max(map(len, near)):
        return False  # a row with a slip
    if is_worded and SYMBOLS.issuperset(near[1:]):
        # Beside the usual symbols, words are a row only if they fit it in both length and kinds.
        fits = len(cells) == len(near) or (shared and len(cells) > len(near) > LEAST_SIDE)
        labels = cells[0] == near[0] or cells[0].isdigit()
        return not fits or len({*cells[labels:][-width:], *near[labels:][-width:]}) > 3
    is_even = len(cells) == len(near) and len(set(cells[1:-1])) <= 3 and _has_few_kinds(cells)
    return not (is_even or (shared and _has_few_kinds(cells, width)))


def _row_below(lines: Lines) -> Cells:
    """What the next line must be like to start a diagram: usual symbols close by, or any row."""
    below = (line for line in islice(_ahead(lines), 1, None) if not is_rule(line.text))
    rows = filter(None, (cells_of(line.raw.strip()) for line in below))
    first = next((row for row in rows if _is_plain(row) or _has_few_kinds(row)), ())
    return next(filter(_is_plain, chain([first], islice(rows, 0 if lines.live else 3))), first)


def _is_plain(cells: Cells) -> bool:
    """The usual symbols, after at most a short label."""
    return bool(cells) and SYMBOLS.issuperset(cells[1:]) and len(cells[0]) < min(3, len(cells))
