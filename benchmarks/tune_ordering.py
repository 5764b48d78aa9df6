"""Tune the solver's move ordering against node counts, on positions from random play.

Usage: python benchmarks/tune_ordering.py usual|low SECONDS [SEED]

Each step solves a fresh position twice, with every weight nudged one way at random and then the
other way, and moves towards the cheaper of the two (SPSA). It rewrites ordering_weights.toml with
the average of the later steps. Keep the result only if it is quicker on other positions.
"""

from __future__ import annotations

import re
import sys
from math import log
from time import perf_counter

import numpy as np
from measuring import random_boards
from scipy.linalg import hadamard

import fourply as fp
from fourply.engine.ordering_weights import WEIGHTS_FILE, Weights, set_weights, tuned_weights

# For each shape, the boards that it is tuned on, and plies at which they take milliseconds.
BOARDS = {
    "usual": [({}, range(11, 18))],
    "low": [
        ({"width": 9, "height": 4}, range(10, 16)),
        ({"width": 10, "height": 4}, range(14, 20)),
    ],
}
NUDGE, RATE = 0.35, 0.03
# A feature's eight weights mostly move together, and a little along each difference between them.
COUPLING = hadamard(8) * np.array([1, 0.5, 0.5, 0.3, 0.5, 0.3, 0.4, 0.2])
TYPICAL_NODES = 40_000


def nodes(solver: fp.Solver, weights: Weights, board: fp.Board) -> int:
    table = solver.scorer.table_for(board.geometry)
    set_weights(table._idle[0].state[0], board.geometry, table.variant.lanes, weights)
    solver.reset()
    solver.solve(board)
    return solver.nodes + 1


def tune(shape: str, seconds: float, seed: int) -> Weights:
    solver, chance = fp.Solver(threads=1, book=False, table_mb=1), np.random.default_rng(seed)
    weights = tuned_weights(fp.Board(**BOARDS[shape][0][0]).geometry)
    later, started = [], perf_counter()
    scale = 0.2 + 0.3 * np.abs(weights).mean(axis=(0, 1, 2))
    while (elapsed := perf_counter() - started) < seconds:
        size, plies = BOARDS[shape][chance.integers(len(BOARDS[shape]))]
        (board,) = random_boards(1, plies, int(chance.integers(1 << 60)), **size)
        signs = chance.choice([-1.0, 1.0], (8, len(scale)))
        nudge = (COUPLING @ signs * scale * NUDGE).reshape(weights.shape)
        up, down = (nodes(solver, weights + way * nudge, board) for way in (1, -1))
        importance = min(3, ((up + down) / TYPICAL_NODES) ** 0.5)
        weights = weights - RATE * importance * np.clip(log(up / down), -1, 1) * nudge
        if elapsed > seconds / 2:
            later.append(weights)
    return np.mean(later, axis=0)


def save(shape: str, weights: Weights) -> None:
    rows = (", ".join(f"{weight:.2f}" for weight in row) for row in weights.reshape(8, -1).T)
    before, heading, after = WEIGHTS_FILE.read_text().partition(f"[{shape}]")
    after = re.sub(r"= \[.*?\]", lambda _: f"= [{next(rows)}]", after, count=weights.shape[-1])
    WEIGHTS_FILE.write_text(before + heading + after)


if __name__ == "__main__":
    shape, seconds, seed = [*sys.argv[1:], 0][:3]
    save(shape, tune(shape, float(seconds), int(seed)))
