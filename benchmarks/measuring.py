"""What the benchmarks share: timing, peak memory, seeded positions and the report."""

from __future__ import annotations

import os
import random
import re
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import fourply as fp

Result = TypeVar("Result")

ROOT = Path(__file__).parents[1]


def timed(
    task: Callable[..., Result], *arguments: object, **options: object
) -> tuple[float, Result]:
    started = perf_counter()
    result = task(*arguments, **options)
    return perf_counter() - started, result


def peak_megabytes(code: str) -> float:
    """The peak resident memory of a new Python process that runs `code`. Linux only."""
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    output = subprocess.check_output([sys.executable, "-c", f"{code}\n{report}"], text=True)
    return int(output.split()[-1]) / 1024


def random_boards(count: int, plies: range, seed: int, **rules: int) -> list[fp.Board]:
    """Unfinished positions from random play."""
    chance, boards = random.Random(seed), []
    while len(boards) < count:
        board, length = fp.Board(**rules), chance.choice(plies)
        while board.ply < length and not board.is_over:
            board = board.play(chance.choice(board.legal_moves))
        if not board.is_over:
            boards.append(board)
    return boards


def print_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    """A Markdown table, each row as soon as it is measured."""
    names = list(header)
    print("|", " | ".join(names), "|\n|" + " --- |" * len(names), flush=True)
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


def read_test_set(path: Path) -> list[tuple[fp.Board, int]]:
    """Lines of `moves score`. A folder such as 9x5 names their board, and counts columns from 0."""
    size = re.fullmatch(r"(\d+)x(\d+)", path.parent.name)
    width, height, first = (int(size[1]), int(size[2]), 0) if size else (7, 6, 1)
    return [
        (
            fp.Board([int(move) + 1 - first for move in moves], width=width, height=height),
            int(score),
        )
        for moves, score in map(str.split, path.read_text().splitlines())
    ]


@contextmanager
def release(commit: str) -> Iterator[Path]:
    """A folder that holds the `src` of that commit."""
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def running(folder: Path) -> dict[str, str]:
    """An environment in which Python imports that folder's Fourply."""
    return os.environ | {"PYTHONPATH": str(folder / "src")}
