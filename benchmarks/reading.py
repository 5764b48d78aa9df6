"""Reading positions: that files stream, and how soon an unreachable diagram is refused."""

from __future__ import annotations

import random
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

from measuring import peak_megabytes, print_table, random_boards, timed

import fourply as fp
from fourply.formats.forms import Form, Hints
from fourply.formats.position_files import read_file
from fourply.formats.positions import read_position
from fourply.formats.writers.positions import TABLE_HEADER, ScoredBoard, text_of

FEW, MANY = 5_000, 50_000
FORMS = (Form.TEST_SET, Form.TABLE, Form.DIAGRAM, Form.KAGGLE_1K, Form.UCI)
SIZES = ((7, 6), (9, 8), (12, 12), (20, 6), (6, 20), (12, 20), (20, 20))
DIAGRAMS = 40


def read_all(path: Path) -> None:
    with path.open() as lines:
        assert not any(isinstance(found, Exception) for _, found in read_file(lines, Hints()))


def streaming(folder: Path) -> Iterator[list[str]]:
    boards, output = random_boards(500, range(2, 30), seed=1), str(folder / "out")
    for form in FORMS:
        texts = [f"{text_of(ScoredBoard(board), form)}\n" for board in boards]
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
    """A full board in colours, so that either may be first, and either way up.

    One column has a long run of each colour, which few orders allow. The others nearly alternate,
    which leaves very many orders to try before the run blocks them all.
    """
    half, share = height // 2, chance.random()
    columns = [list("R" * half + "Y" * half)]
    columns += [list(("RY" if chance.random() < share else "YR") * half) for _ in range(width - 1)]
    for column in chance.sample(columns, chance.randrange(4)):
        row = chance.randrange(height - 1)
        column[row], column[row + 1] = column[row + 1], column[row]
    return "\n".join("".join(row) for row in zip(*columns, strict=True))


def refusal(text: str, first: str | None) -> str:
    try:
        read_position(text, Hints(connect=20, first=first))
    except fp.FourplyError as error:
        return str(error)
    return ""


def refusals() -> Iterator[list[str]]:
    chance = random.Random(1)
    for width, height in SIZES:
        texts = (awkward_diagram(chance, width, height) for _ in range(DIAGRAMS))
        cases = [(text, first) for text in texts for first in (None, "red")]
        refused = {case: run for case in cases if "No order" in (run := timed(refusal, *case))[1]}
        # Without the shortcut that settles these, the search shows what running to its limit costs.
        with patch("fourply.formats.boards.move_order._can_balance", lambda _: True):
            longest = max(timed(refusal, *case)[0] for case in list(refused)[:10])
        unproved = sum("too many" in error for _, error in refused.values())
        slowest = max(seconds for seconds, _ in refused.values())
        times = f"{slowest:.2f}", f"{longest:.2f}"
        yield [f"{width}x{height}", str(len(refused)), str(unproved), *times]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        headings = "Form", "Positions a second", "Time, 10x the lines", "Memory, 10x the lines"
        print_table(headings, streaming(Path(name)))
    print()
    headings = "Board", "Refused", "Given up on", "Slowest (s)", "By search alone (s)"
    print_table(headings, refusals())
