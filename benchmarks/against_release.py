"""Today's code beside a release, taking turns. A ratio above 1 means that today's is slower.

Usage: python benchmarks/against_release.py COMMIT [MEASURE...]

Each measure runs in a new process and uses only released names, so one text serves both sides.
"""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from grading import MIX
from measuring import ROOT, print_table, random_boards, release, running, timed

import fourply as fp

FOURPLY = (sys.executable, "-m", "fourply")
ROUNDS = 3


def searches(search: Callable[[fp.Board], object], count: int, plies: range) -> float:
    boards = random_boards(count, plies, seed=1)
    search(boards[0])
    return timed(lambda: [search(board) for board in boards])[0]


def engine(preset: str, depth: int, count: int) -> float:
    search = fp.Engine(fp.Heuristic.load(preset)).search
    return searches(lambda board: search(board, depth), count, range(2, 16))


def textbook() -> float:
    return searches(lambda board: fp.alphabeta(board, lambda *_: 0, 8), 100, range(2, 16))


def solver(count: int, plies: range) -> float:
    solver = fp.Solver(1, book=False)
    solver.solve(fp.Board("4455"))
    solver.reset()  # touches the whole table, so that no page fault is timed
    return searches(solver.solve, count, plies)


def command(line: str, files: Callable[[], dict[str, str]] = dict) -> float:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files().items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text)
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        return timed(run, [*FOURPLY, *line.split()])[0]


def first_compile(work: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        cold = os.environ | {"FOURPLY_CACHE_DIR": folder}
        run = partial(subprocess.run, env=cold, check=True, capture_output=True)
        return timed(run, [sys.executable, "-c", f"import fourply as fp; {work}"])[0]


def students(count: int) -> dict[str, str]:
    """The first is correct."""
    return {f"class/s{n}.py": source for n, (source, _) in enumerate(MIX[:count])}


def entries() -> dict[str, str]:
    source = "import random\ndef player(board, side): return random.choice(board.legal_moves)\n"
    return {f"entries/e{n}.py": source for n in range(30)}


def positions() -> dict[str, str]:
    lines = ("".join(map(str, board.moves)) for board in random_boards(20_000, range(8, 20), 1))
    return {"positions.txt": "\n".join(lines)}


def lab() -> float:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    start = [*FOURPLY, "lab", "--no-browser", "--port", "0"]
    with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        words = (word for line in server.stdout for word in line.split())
        address = next(word for word in words if word.startswith("http")).rstrip("/.")

        def values(board: fp.Board) -> None:
            heuristic = {"weights": {"middle-column": board.ply, "threat": 9}}
            question = {"moves": "".join(map(str, board.moves)), "depth": 6, "heuristic": heuristic}
            body, headers = json.dumps(question).encode(), {"Content-Type": "application/json"}
            opener.open(urllib.request.Request(f"{address}/api/values", body, headers)).read()

        with contextlib.ExitStack() as stack:
            stack.callback(server.terminate)
            return searches(values, 300, range(2, 30))


MEASURES: dict[str, Callable[[], float]] = {
    "engine-cells": partial(engine, "cells", 8, 4000),
    "engine-strong": partial(engine, "strong", 10, 300),
    "textbook": textbook,
    "solver-endgame": partial(solver, 40_000, range(22, 26)),
    "solver-opening": partial(solver, 40, range(8, 12)),
    "compile-engine": partial(first_compile, "fp.Engine()"),
    "compile-solver": partial(first_compile, "fp.Solver(book=False).solve(fp.Board('4455'))"),
    "start-up": partial(command, "best 4453"),
    "match": partial(command, "match level-5 basic@depth=6 --pairs 100 --seed 1 -j 1"),
    "tournament": partial(command, "tournament entries --store t.sqlite -j 1", entries),
    "check": partial(command, "check class/s0.py", partial(students, 1)),
    "grade": partial(command, "grade class --seed 1 --out grades", partial(students, len(MIX))),
    "reading": partial(command, "convert positions.txt --to table -o out.csv", positions),
    "lab": lab,
}


def in_turn(old: Path, names: list[str]) -> Iterator[tuple[str, ...]]:
    def seconds(name: str, folder: Path) -> float:
        measure = [sys.executable, __file__, "--measure", name]
        return float(subprocess.check_output(measure, env=running(folder)))

    for name in names:
        rounds = [(seconds(name, ROOT), seconds(name, old)) for _ in range(ROUNDS)]
        ratios = [now / then for now, then in rounds]
        times = (f"{median(side):.2f} s" for side in zip(*rounds, strict=True))
        yield name, *times, f"{median(ratios):.2f}×", f"{min(ratios):.2f} to {max(ratios):.2f}"


if __name__ == "__main__":
    if sys.argv[1] == "--measure":
        print(MEASURES[sys.argv[2]]())
    else:
        with release(sys.argv[1]) as unpacked:
            rows = in_turn(unpacked, sys.argv[2:] or list(MEASURES))
            print_table(("Measure", "Today", sys.argv[1], "Ratio", "Range"), rows)
