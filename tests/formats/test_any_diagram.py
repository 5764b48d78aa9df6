"""Random positions, drawn in random ways. The drawing and the judging use none of the reader."""

import random
from collections import Counter
from functools import cache
from itertools import permutations

import pytest

from fourply import FourplyError
from fourply.formats.positions import read_position

SIGNS = [*"XOxoRYBWeabEP.-_*#@+~=%$&?0123589·○●□■αжあ"]
EMOJI = [
    *"🔴🟡🔵⚪⚫⬜🟢😀🐱",
    "❤\ufe0f",
    "◻\ufe0f",
    "👍🏽",
    "👍🏿",
    "👩\u200d🚀",
    "👩\u200d🍳",
    "🇫🇷",
    "🇩🇪",
]
SHORTCODES = [
    f":{name}:" for name in ("red_circle", "yellow_circle", "white_circle", "x", "o", "cat")
]
WORDS = ["red", "yellow", "empty", "None", "Ann", "Bob", "P1", "P2", "blue", "nil"]
NUMBERS = ["0", "1", "2", "-1", "-2", "7", "10"]
PARTINGS = [" ", "  ", ",", ", ", ";", "\t", "|", " | ", "│", "/", " ! ", "]["]
FRAMES = [("", "")] * 4 + [("|", "|"), ("| ", " |"), ("[", "]"), ("║", "║"), ('"', '",')]
PREFIXES = [""] * 5 + [
    "> ",
    ">> ",
    "Ann: ",
    "[3/1/2026, 14:02] Ann Lee: ",
    "12:00:0{} INFO ",
    "// ",
]
PREFIXES += ["{} ", "row {}: ", "<ann> ", "    "]
USUAL_PAIRS = [("x", "o"), ("1", "2"), (":x:", ":o:")]


def has_line(columns, stone):
    cells = {(c, r) for c, column in enumerate(columns) for r, s in enumerate(column) if s == stone}
    steps = (1, 0), (0, 1), (1, 1), (1, -1)
    return any(
        all((c + n * dc, r + n * dr) in cells for n in (1, 2, 3))
        for c, r in cells
        for dc, dr in steps
    )


def random_columns(rng, width=7, height=6):
    columns = [""] * width
    for ply in range(rng.randint(0, width * height)):
        columns[rng.choice([c for c in range(width) if len(columns[c]) < height])] += "XO"[ply % 2]
        if has_line(columns, "XO"[ply % 2]):
            break
    return tuple(columns)


def is_reached(columns):
    """Take the stones back one at a time. Only the last may have made a line."""

    def before(state):
        last = "OX"[sum(map(len, state)) % 2]
        tops = (c for c, column in enumerate(state) if column.endswith(last))
        return ((*state[:c], state[c][:-1], *state[c + 1 :]) for c in tops)

    @cache
    def unwinds(state):
        return not any(state) or any(map(unwinds, before(state)))

    stones = "".join(columns)
    if stones.count("X") - stones.count("O") not in (0, 1):
        return False
    quiet = (s for s in before(columns) if not has_line(s, "X") and not has_line(s, "O"))
    return not stones or any(map(unwinds, quiet))


def columns_of(rows, meaning):
    return tuple(
        "".join(meaning[c] for c in column).rstrip() for column in zip(*rows[::-1], strict=True)
    )


def legal_readings(rows):
    kinds = sorted({cell for row in rows for cell in row})
    meanings = [dict(zip(kinds, order, strict=False)) for order in permutations("XO ")]
    tried = {columns_of(way_up, meaning) for meaning in meanings for way_up in (rows, rows[::-1])}
    return {columns for columns in tried if " " not in "".join(columns) and is_reached(columns)}


def draw(rng, columns, height):
    """The text, and the rows of cells that it shows."""
    pool = rng.choice([SIGNS, SIGNS, SIGNS, EMOJI, SHORTCODES, WORDS, NUMBERS])
    symbols = dict(zip("XO ", rng.sample(pool, 3), strict=True))
    rows = [[symbols[column.ljust(height)[r]] for column in columns] for r in range(height)]
    rows = rows if rng.random() < 0.3 else rows[::-1]
    parting = rng.choice(PARTINGS + [""] * 6 * (pool not in (WORDS, NUMBERS)))
    left, right = ("[", "]") if parting == "][" else rng.choice(FRAMES)
    lines = [left + parting.join(row) + right for row in rows]
    prefix = rng.choice(PREFIXES)
    if rng.random() < 0.1:
        return rng.choice([m for m in ("/", ";", " / ") if m.strip() != parting]).join(lines), rows
    marked = 1 if prefix.endswith(": ") and "{" not in prefix and rng.random() < 0.5 else height
    lines[:marked] = [prefix.format(height - n) + line for n, line in enumerate(lines[:marked])]
    between = rng.choice(["\n"] * 5 + ["\r\n", "\n\n", f"\n{'+---' * len(columns)}+\n"])
    numbers = " ".join(str(c + 1) for c in range(len(columns)))
    return between.join(lines) + rng.choice(["", "\n", "\n" + numbers]), rows


def is_usual_reading(rows, columns):
    """X or 1 moves first and the top row comes first: the docs say so, and so no note does."""
    kinds = {cell for row in rows for cell in row}
    meanings = (
        {k: dict(zip(p, "XO", strict=True)).get(k.lower(), " ") for k in kinds} for p in USUAL_PAIRS
    )
    return any(columns_of(rows, meaning) == columns for meaning in meanings)


def outcomes(count, seed, width=7, height=6):
    """Each text, whether it has just one legal reading, and what the reader made of it."""
    rng = random.Random(seed)
    for _ in range(count):
        truth = random_columns(rng, width, height)
        text, rows = draw(rng, truth, height)
        legal = legal_readings(rows)
        assert truth in legal
        try:
            reading = read_position(text)
        except FourplyError:
            yield text, len(legal) == 1, "refused"
            continue
        board = reading.board
        cells = [[board[c + 1, r + 1] for r in range(board.height)] for c in range(board.width)]
        found = tuple("".join(cell.value for cell in column if cell) for column in cells)
        is_owned_up = any("Assuming" in note for note in reading.notes)
        if board.height == height and found == truth:
            yield text, len(legal) == 1, "right"
        elif (
            board.height == height
            and found in legal
            and (is_owned_up or is_usual_reading(rows, found))
        ):
            yield text, False, "assumed"
        else:
            yield text, len(legal) == 1, "misread"


OTHER_SIZES = [(5, 4), (6, 5), (8, 7), (9, 6)]


@pytest.mark.parametrize(
    ("count", "size"),
    [
        (400, (7, 6)),
        *(pytest.param(200, size, marks=pytest.mark.slow) for size in OTHER_SIZES),
        pytest.param(20_000, (7, 6), marks=pytest.mark.long),
        *(pytest.param(2000, size, marks=pytest.mark.long) for size in OTHER_SIZES),
    ],
    ids=str,
)
def test_a_diagram_is_read_rightly_or_refused(count, size):
    results = list(outcomes(count, count, *size))
    assert [text for text, _, outcome in results if outcome == "misread"] == []
    sure = Counter(outcome for _, is_single, outcome in results if is_single)
    assert sure["right"] >= 0.95 * sure.total() > count / 2
