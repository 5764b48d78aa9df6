"""The solver beside a release's, taking turns on each position. A ratio above 1 means faster today.

Usage: python benchmarks/solver_against_release.py COMMIT FOLDER [SET...]

FOLDER holds the published sets. Each side is a process with one thread, no book, and a 64 MB table
that is cleared, untimed, before each position. Their scores must agree.
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from measuring import ROOT, print_table, random_boards, read_test_set, release, running, timed

import fourply as fp

# The lines that are timed, and the target.
SETS = {
    "Test_L2_R2": (slice(500, 800), 1.5),
    "Test_L1_R2": (slice(500, 600), 1.5),
    "Test_L1_R3": (slice(500, 520), 1.5),
    "9x5/midgame_L2.txt": (slice(100), 2),
    "9x4": (slice(40), 2),  # random positions of 6 plies
}


def boards_of(folder: Path, name: str) -> list[fp.Board]:
    lines = SETS[name][0]
    if name == "9x4":
        return random_boards(lines.stop, range(6, 7), seed=1, width=9, height=4)
    return [board for board, _ in read_test_set(folder / name)[lines]]


def serve() -> None:
    solver = fp.Solver(1, book=False, table_mb=64)
    for line in sys.stdin:
        width, height, moves = json.loads(line)
        solver.solve(fp.Board([1, 2] * 3, width=width, height=height))  # makes the table
        solver.reset()
        answer = timed(solver.solve, fp.Board(moves, width=width, height=height))
        print(json.dumps([*answer, solver.nodes]), flush=True)


def ask(side: subprocess.Popen[str], board: fp.Board) -> list[float]:
    assert side.stdin and side.stdout
    print(json.dumps([board.width, board.height, board.moves]), file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


def in_turn(old: Path, folder: Path, names: list[str]) -> Iterator[tuple[str, ...]]:
    command, pipe = [sys.executable, __file__], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=running(ROOT)) as ours,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=running(old)) as theirs,
    ):
        for name in names:
            answers = [ask(ours, board) + ask(theirs, board) for board in boards_of(folder, name)]
            assert all(answer[1] == answer[4] for answer in answers)
            now, _, nodes, then, _, old_nodes = map(sum, zip(*answers, strict=True))
            times = (f"{1000 * total / len(answers):,.2f} ms" for total in (now, then))
            ratios = (f"{ratio:.2f}×" for ratio in (then / now, old_nodes / nodes))
            yield name, *times, *ratios, f"≥ {SETS[name][1]}×"


if __name__ == "__main__":
    if len(sys.argv) == 1:
        serve()
    else:
        with release(sys.argv[1]) as unpacked:
            rows = in_turn(unpacked, Path(sys.argv[2]), sys.argv[3:] or list(SETS))
            print_table(("Set", "Today", sys.argv[1], "Ratio", "Fewer nodes", "Target"), rows)
