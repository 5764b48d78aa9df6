"""The depth-limited searches beside OpenSpiel's Python alpha-beta. Needs the `bench` extra."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from operator import mul
from pathlib import Path
from statistics import median
from unittest.mock import Mock, patch

import pyspiel
from measuring import peak_megabytes, print_table, random_boards, timed
from open_spiel.python.algorithms.minimax import alpha_beta_search

import fourply as fp
from fourply.course import simple_eval

Row = tuple[str, str, str, str, str]

GAME = pyspiel.load_game("connect_four")
BOARDS = [fp.Board(), *random_boards(19, range(2, 17), seed=1)]
CELLS, STRONG = fp.Heuristic.load("cells"), fp.Heuristic.load("strong")
DEPTH = 8
SCALE = 1024  # OpenSpiel scores a win as 1, so evaluations must lie inside (-1, 1)

ONE_KERNEL = """
import numba
@numba.njit(cache=True)
def add(a, b): return a + b
print(add(1, 2))
"""


def lines_through(column: int, row: int) -> int:
    return sum(
        all(0 <= column + k * across < 7 and 0 <= row + k * up < 6 for k in (-back, 3 - back))
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
        for back in range(4)
    )


def cells_for(player: int) -> Callable[[pyspiel.State], float]:
    """The `cells` evaluation, from the move list: faster than reading OpenSpiel's tensor."""
    worth = [[lines_through(column, row) for row in range(6)] for column in range(7)]
    signs = [1 if ply % 2 == player else -1 for ply in range(42)]

    def value(state: pyspiel.State) -> float:
        stacks = [iter(column) for column in worth]
        return sum(map(mul, signs, [next(stacks[move]) for move in state.history()])) / SCALE

    return value


def openspiel(board: fp.Board, value: Callable[[pyspiel.State], float]) -> tuple[float, float]:
    """The seconds that OpenSpiel takes, and its value."""
    state = GAME.new_initial_state()
    for move in board.moves:
        state.apply_action(move - 1)
    seconds, (result, _) = timed(alpha_beta_search, GAME, state, value, DEPTH, board.ply % 2)
    return seconds, result


def openspiel_nodes(board: fp.Board) -> int:
    """Counted in a run of its own, so that counting does not slow the timed one."""
    calls = 0

    def count(frame: object, event: str, _: object) -> None:
        nonlocal calls
        calls += event == "call" and frame.f_code.co_name == "_alpha_beta"

    sys.setprofile(count)
    openspiel(board, lambda state: 0)
    sys.setprofile(None)
    return calls


def same_search() -> Iterator[Row]:
    engine, ours, theirs = fp.Engine(CELLS), 0.0, 0.0
    engine.search(fp.Board("1"), DEPTH)
    for board in BOARDS:
        their_seconds, their_value = openspiel(board, cells_for(board.ply % 2))
        our_seconds, result = timed(engine.search, board, DEPTH)
        forced = abs(result.value) > fp.WIN / 2
        assert their_value == (result.value / abs(result.value) if forced else result.value / SCALE)
        ours, theirs = ours + our_seconds, theirs + their_seconds
    times = (f"{1000 * seconds / len(BOARDS):,.2f} ms" for seconds in (ours, theirs))
    yield "`Engine`, `cells`, time a search", *times, f"{theirs / ours:,.0f}×", "≥ 1,500×"


def node_rates() -> Iterator[Row]:
    engine = fp.Engine(STRONG)
    engine.search(fp.Board("1"), DEPTH)
    theirs, compiled, textbook = [], [], []
    for board in BOARDS:
        theirs.append((openspiel(board, lambda state: 0)[0], openspiel_nodes(board)))
        seconds, result = timed(engine.search, board, DEPTH)
        compiled.append((seconds, result.nodes))
        seconds, result = timed(fp.alphabeta, board, lambda board, max_player, up: 0, DEPTH)
        textbook.append((seconds, result.nodes))

    def rate(runs: list[tuple[float, int]]) -> float:
        return sum(nodes for _, nodes in runs) / sum(seconds for seconds, _ in runs)

    for name, runs, target in (
        ("`Engine`, `strong`", compiled, "≥ 10×"),
        ("`alphabeta`, constant", textbook, "≥ 1×"),
    ):
        rates = (f"{rate(each) / 1e6:.2f} M" for each in (runs, theirs))
        yield f"{name}, nodes a second", *rates, f"{rate(runs) / rate(theirs):.2f}×", target


def without_numba() -> Iterator[Row]:
    missing = Mock(return_value=False)
    with patch.multiple("fourply.engine.engine", is_compiled=missing, kernels_available=missing):
        engine = fp.Engine(STRONG)
    for order in ("left-to-right", "centre-first"):
        ours = theirs = 0.0
        for board in BOARDS:
            their_seconds, wanted = timed(fp.alphabeta, board, STRONG, 6, order=order)
            our_seconds, result = timed(engine.search, board, 6)
            assert result.value == wanted.value
            ours, theirs = ours + our_seconds, theirs + their_seconds
        times = (f"{1000 * seconds / len(BOARDS):,.1f} ms" for seconds in (ours, theirs))
        name = f"`Engine` in Python, `strong`, depth 6, beside `alphabeta` {order}"
        yield name, *times, f"{theirs / ours:.0f}×", "≥ 10×"


def with_a_table() -> Iterator[Row]:
    """Every call of the eval_fn, in all iterations, beside plain `deepen` at its best order."""
    for name, eval_fn, boards in (
        ("`strong` on 44", STRONG, [fp.Board("44")]),
        ("`cells`", CELLS, BOARDS),
        ("`basic`", fp.Heuristic.load("basic"), BOARDS),
        ("`simple_eval`", simple_eval, BOARDS),
    ):
        ours = theirs = 0
        for board in boards:
            wanted = fp.deepen(board, eval_fn, depth=DEPTH, order="centre-first")
            result = fp.deepen(board, eval_fn, depth=DEPTH, table=True)
            assert result.value == wanted.value
            ours, theirs = ours + result.leaves, theirs + wanted.leaves
        leaves = (f"{count // len(boards):,}" for count in (ours, theirs))
        measure = f"`deepen` with a table, {name}, leaves, beside centre-first without"
        yield measure, *leaves, f"{theirs / ours:.0f}×", "≥ 5×"


def limits() -> Iterator[Row]:
    overruns = [
        timed(fp.Engine(STRONG).search, board, seconds=seconds)[0] - seconds
        for board in BOARDS[:10]
        for seconds in (0.001, 0.01, 0.1, 0.5)
    ]
    yield "Worst overrun of `seconds=`", f"{1000 * max(overruns):.1f} ms", "", "", "< 10 ms"
    peak = peak_megabytes("import fourply as fp; fp.Engine().search(fp.Board(), seconds=10)")
    yield "Peak memory, 10 s search", f"{peak:.0f} MB", "", "", "< 400 MB"


def start_up() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "one_kernel.py")
        script.write_text(ONE_KERNEL)
        commands = (
            [Path(sys.executable).with_name("fourply"), "best", "4453"],
            [sys.executable, script],
        )
        runs = [[timed(subprocess.check_output, c)[0] for c in commands] for _ in range(12)]
    ours, theirs = map(median, zip(*runs[1:], strict=True))
    name = "Warm `fourply best`, beside one cached kernel"
    yield name, f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}×", "≤ 1.5×"


if __name__ == "__main__":
    parts = same_search, node_rates, without_numba, with_a_table, limits, start_up
    rows = (row for part in parts for row in part())
    print_table(("Measure", "Fourply", "Peer", "Ratio", "Target"), rows)
