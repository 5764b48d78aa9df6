"""The kernels of two words: their cost beside those of one, their reach, and how soon they stop."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter
from unittest.mock import patch

from measuring import peak_megabytes, print_table, random_boards, timed

import fourply as fp
from fourply.game.geometry import STANDARD
from fourply.kernels.variants import STANDARD_VARIANT, Variant

Row = tuple[str, str, str]

VARIANTS = Variant(2, 4, 8), STANDARD_VARIANT
TABLE_MB = 64


def forced_solver() -> Iterator[Row]:
    solvers = [fp.Solver(1, book=False, table_mb=TABLE_MB) for _ in VARIANTS]
    for solver, variant in zip(solvers, VARIANTS, strict=True):
        with patch("fourply.engine.solver_table.variant_for", return_value=variant):
            solver.scorer.table_for(STANDARD)

    def solved(solver: fp.Solver, board: fp.Board) -> tuple[float, int]:
        solver.reset()
        return timed(solver.solve, board)

    for count, plies in ((500, range(14, 20)), (150, range(8, 14))):
        runs = [[solved(one, board) for one in solvers] for board in random_boards(count, plies, 1)]
        yield _ratio(f"The solver, plies {plies[0]} to {plies[-1]}", runs)


def forced_engine() -> Iterator[Row]:
    for preset, depth in (("cells", 10), ("strong", 8)):
        engines = []
        for variant in VARIANTS:
            with patch("fourply.engine.compiled_search.variant_for", return_value=variant):
                engines.append(fp.Engine(fp.Heuristic.load(preset)))
        boards = random_boards(500, range(2, 16), 1)
        runs = [[timed(engine.search, board, depth) for engine in engines] for board in boards]
        yield _ratio(f"The engine, `{preset}` at depth {depth}", runs)


def _ratio(name: str, runs: list[list[tuple[float, object]]]) -> Row:
    assert all(wide[1] == narrow[1] for wide, narrow in runs)
    wide, narrow = (sum(seconds for seconds, _ in side) for side in zip(*runs, strict=True))
    return f"{name}: two words beside one on 7×6", f"{wide / narrow:.2f}×", "≤ 2.5×"


def reach() -> Iterator[Row]:
    engine, empty = fp.Engine(fp.Heuristic.load("strong")), fp.Board(width=9, height=7)
    engine.search(empty, 1)
    boards = [empty, *random_boards(49, range(2, 30), 1, width=9, height=7)]
    slowest = max(timed(engine.search, board, 10)[0] for board in boards)
    yield "`strong` at depth 10 on 9×7, the slowest of 50", f"{slowest:.2f} s", "≤ 2 s"
    depth = engine.search(empty, seconds=2).depth
    yield "Its depth in 2 s on the empty 9×7", str(depth), "≥ 10"


def stopping() -> Iterator[Row]:
    solver, late = fp.Solver(book=False, table_mb=TABLE_MB), []
    for width, height, connect in ((7, 6, 4), (9, 7, 4), (20, 5, 4), (10, 7, 6)):
        board = fp.Board(width=width, height=height, connect=connect)
        solver.scorer.table_for(board.geometry)
        for wait in (0.01, 0.1, 0.2):
            for by_ctrl_c in (False, True):
                solver.reset()
                started = perf_counter()
                with suppress(fp.TimeLimitError, KeyboardInterrupt):
                    if by_ctrl_c:
                        threading.Timer(wait, os.kill, (os.getpid(), signal.SIGINT)).start()
                    solver.solve(board, seconds=None if by_ctrl_c else wait)
                    raise AssertionError(f"{board.geometry} was solved before it could be stopped")
                late.append(perf_counter() - started - wait)
    yield "Slowest stop by time limit or Ctrl-C, of 24", f"{1000 * max(late):.0f} ms", "≤ 200 ms"


def memory() -> Iterator[Row]:
    code = f"""
import contextlib, fourply as fp
with contextlib.suppress(fp.TimeLimitError):
    fp.Solver(2, False, {TABLE_MB}).solve(fp.Board(width=9, height=7), seconds=5)"""
    yield "Peak memory, solving 9×7", f"{peak_megabytes(code):.0f} MB", f"≤ {TABLE_MB} + 250 MB"


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    parts = forced_solver, forced_engine, reach, stopping, memory
    print_table(("Measure", "Result", "Target"), (row for part in parts for row in part()))
