"""What the benchmarks share: timing, peak memory, seeded positions and the report."""

from __future__ import annotations

import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import fourply as fp

Result = TypeVar("Result")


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


def random_boards(count: int, plies: range, seed: int) -> list[fp.Board]:
    """Unfinished positions from random play."""
    chance, boards = random.Random(seed), []
    while len(boards) < count:
        board, length = fp.Board(), chance.choice(plies)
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
    """Lines of `moves score`."""
    lines = map(str.split, path.read_text().splitlines())
    return [(fp.Board(moves), int(score)) for moves, score in lines]
