"""Reading positions: that files stream, and how soon an unreachable diagram is refused."""

from __future__ import annotations

import random
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from measuring import peak_megabytes, print_table, random_boards, timed

import fourply as fp
from fourply.formats.forms import Form, Hints
from fourply.formats.position_files import read_file
from fourply.formats.writing import TABLE_HEADER, Position, text_of

FEW, MANY = 5_000, 50_000
FORMS = (Form.TEST_SET, Form.TABLE, Form.DIAGRAM, Form.KAGGLE_1K, Form.UCI)
SIZES = ((7, 6), (9, 7), (12, 12), (20, 6), (6, 20), (20, 20))
DIAGRAMS = 100


def read_all(path: Path) -> None:
    with path.open() as lines:
        assert not any(isinstance(found, Exception) for _, found in read_file(lines, Hints()))


def streaming(folder: Path) -> Iterator[list[str]]:
    boards, output = random_boards(500, range(2, 30), seed=1), str(folder / "out")
    for form in FORMS:
        texts = [f"{text_of(Position(board), form)}\n" for board in boards]
        seconds, megabytes = [], []
        for count in (FEW, MANY):
            path = folder / f"{form}-{count}"
            header = f"{TABLE_HEADER}\n" * (form is Form.TABLE)
            path.write_text(header + "".join(islice(cycle(texts), count)))
            seconds.append(timed(read_all, path)[0])
            line = ["convert", str(path), "--to", "json", "-o", output, "--force"]
            megabytes.append(peak_megabytes(f"from fourply.cli.app import run; run({line})"))
        ratios = f"{seconds[1] / seconds[0]:.1f}", f"{megabytes[1] / megabytes[0]:.2f}"
        yield [form, f"{MANY / seconds[1]:,.0f}", *ratios]


def awkward_diagram(chance: random.Random, width: int, height: int) -> str:
    """A full board in colours, so that both orders are tried, either way up.

    Most columns alternate, which allows very many orders, and two have long runs, which few allow.
    """
    half, rest = height // 2, height - height // 2
    columns = [chance.choice(["RY", "YR"]) * half + "R" * (height % 2) for _ in range(width)]
    run = chance.randint(min(2, half), half)
    start = chance.randint(0, height - 2 * run)
    columns[0] = ("RY" * rest)[:start] + "R" * run + "Y" * run + ("RY" * rest)[start + 2 * run :]
    cells = [list(column[:height]) for column in columns]
    for _ in range(chance.choice([0, 2, width, width * height])):
        a, b = (chance.choice(cells) for _ in range(2))
        i, j = chance.randrange(height), chance.randrange(height)
        a[i], b[j] = b[j], a[i]
    stones = [(column, row) for column in cells for row in range(1, height - 1)]
    for column, row in chance.sample(stones, len(stones)):
        if sum(c.count("R") - c.count("Y") for c in cells) > 1:
            column[row] = "Y"
    if chance.random() < 0.5:  # no last move is then possible, or no first
        for column in cells:
            end = -1 if start % 2 else 0
            if column[end] != "R":
                column[column.index("R") if "R" in column else end], column[end] = "Y", "R"
    return "\n".join("".join(row) for row in zip(*cells, strict=True))


def refusal(text: str) -> str:
    try:
        fp.parse_position(text, connect=20, first="red")
    except fp.FourplyError as error:
        return str(error)
    return ""


def refusals() -> Iterator[list[str]]:
    chance = random.Random(1)
    for width, height in SIZES:
        texts = [awkward_diagram(chance, width, height) for _ in range(DIAGRAMS)]
        refused = [
            (s, error) for s, error in (timed(refusal, t) for t in texts) if "order" in error
        ]
        unproved = sum("too many" in error for _, error in refused)
        slowest = max(seconds for seconds, _ in refused)
        yield [f"{width}x{height}", str(len(refused)), str(unproved), f"{slowest:.3f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        headings = "Form", "Positions a second", "Time, 10x the lines", "Memory, 10x the lines"
        print_table(headings, streaming(Path(name)))
    print()
    print_table(("Board", "Unreachable", "Given up on", "Slowest refusal (s)"), refusals())
