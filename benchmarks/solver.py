"""The solver beside bitbully. Needs the `bench` extra and Pascal Pons's six test sets.

Usage: python benchmarks/solver.py FOLDER [peer] [threads] [memory] [empty]
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import bitbully
from measuring import peak_megabytes, print_table, read_test_set, timed

import fourply as fp
from fourply.engine.scorer import load_solver

# Each set, how many of its first lines are timed, and the target ratio.
SETS = (
    ("Test_L3_R1", 300, 1),
    ("Test_L2_R1", 300, 1),
    ("Test_L1_R1", 300, 1),
    ("Test_L2_R2", 300, 4),
    ("Test_L1_R2", 100, 4),
    ("Test_L1_R3", 20, 4),
)
TABLE_MB = 64
ROUNDS = 3


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def beside_peer(folder: Path) -> Iterator[tuple[str, ...]]:
    """The two take turns on each position, each clearing its table, untimed, just before."""
    ours, peer = fp.Solver(1, book=False, table_mb=TABLE_MB), bitbully.BitBully(opening_book=None)
    ours.solve(fp.Board("4455"))  # makes the table, untimed as the peer's is
    for name, lines, target in SETS:
        our_total = peer_total = 0.0
        for board, score in read_test_set(folder / name)[:lines]:
            peer_board = bitbully.Board([move - 1 for move in board.moves])
            peer.reset_transposition_table()
            peer_seconds, peer_score = timed(peer.mtdf, peer_board)
            ours.reset()
            our_seconds, our_score = timed(ours.solve, board)
            assert our_score == peer_score == score, board
            our_total, peer_total = our_total + our_seconds, peer_total + peer_seconds
        means = (duration(total / lines) for total in (our_total, peer_total))
        yield f"{name} ({lines})", *means, f"{peer_total / our_total:.1f}×", f"≥ {target}×"


def two_threads(folder: Path) -> Iterator[tuple[str, ...]]:
    solvers = [fp.Solver(threads, book=False, table_mb=TABLE_MB) for threads in (2, 1)]

    def one_by_one(solver: fp.Solver, boards: list[fp.Board]) -> float:
        total = 0.0
        for board in boards:
            solver.reset()
            total += timed(solver.solve, board)[0]
        return total

    def as_a_batch(solver: fp.Solver, boards: list[fp.Board]) -> float:
        solver.reset()
        return timed(solver.solve_many, boards)[0]

    for label, run, name, lines, target in (
        ("one position at a time", one_by_one, "Test_L1_R3", 20, 1.6),
        ("a batch", as_a_batch, "Test_L1_R2", 400, 1.9),
    ):
        boards = [board for board, _ in read_test_set(folder / name)[:lines]]
        rounds = [[run(solver, boards) for solver in solvers] for _ in range(ROUNDS)]
        two, one = map(median, zip(*rounds, strict=True))
        row = f"Two threads beside one, {label}: {name} ({lines})"
        yield row, f"{two:.2f} s", f"{one:.2f} s", f"{one / two:.2f}×", f"≥ {target}×"


def memory(folder: Path) -> Iterator[tuple[str, ...]]:
    code = f"import fourply as fp; fp.Solver(2, False, {TABLE_MB}).solve(fp.Board('4444'))"
    yield "Peak memory", f"{peak_megabytes(code):.0f} MB", "", "", f"≤ {TABLE_MB} + 250 MB"


def empty_board(folder: Path) -> Iterator[tuple[str, ...]]:
    for threads in (1, 2):
        seconds, score = timed(fp.Solver(threads, False, TABLE_MB).solve, fp.Board())
        assert score == 1
        yield f"The empty board, threads={threads}", f"{seconds:.1f} s", "", "", ""


PARTS = {"peer": beside_peer, "threads": two_threads, "memory": memory, "empty": empty_board}

if __name__ == "__main__":
    load_solver()
    rows = (row for name in sys.argv[2:] or PARTS for row in PARTS[name](Path(sys.argv[1])))
    print_table(("Measure", "Fourply", "Beside", "Ratio", "Target"), rows)
