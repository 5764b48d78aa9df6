"""`Solver.analyse_many` beside bitbully's `score_all_moves` in a loop. Needs the `bench` extra.

Usage: python benchmarks/analyse_many.py [speed] [memory] [--positions N] [--plies A B] [--seed S]

A position is drawn by choosing a length from 14 to 30 plies and playing uniformly random moves. A
game that ends on the way is thrown away, with its length. Nothing else is left out. Each side has
one thread and its default book, though neither book reaches these plies. Neither is ever reset.
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import bitbully
import numpy as np
from measuring import peak_megabytes, print_table, random_boards

import fourply as fp

TURN = 1000  # positions that one side labels before the other has its turn
DISTINCT = 10_000  # in the test of memory: more than a chunk, so that repeats save nothing
ILLEGAL = -99


def speed(count: int, plies: range, seed: int) -> Iterator[tuple[str, ...]]:
    """CPU time. Ours includes reading and checking the array; bitbully's boards are made first."""
    ours, peer = fp.Solver(threads=1), bitbully.BitBully()
    ours.analyse_many(fp.to_array(random_boards(1, range(20, 21), 0), "kaggle"), "kaggle")  # loads
    boards, our_total, peer_total = random_boards(count, plies, seed), 0.0, 0.0
    for start in range(0, count, TURN):
        turn = boards[start : start + TURN]
        array = fp.to_array(turn, "kaggle")
        peer_boards = [bitbully.Board([move - 1 for move in board.moves]) for board in turn]
        started = process_time()
        labels = ours.analyse_many(array, "kaggle")
        between = process_time()
        answers = [peer.score_all_moves(board) for board in peer_boards]
        our_total, peer_total = our_total + between - started, peer_total + process_time() - between
        for board, row, answer in zip(turn, labels.tolist(), answers, strict=True):
            assert row == [answer.get(column, ILLEGAL) for column in range(7)], board
    ratio = f"{peer_total / our_total:.1f}×"
    yield f"{count:,}", f"{our_total:.2f} s", f"{peer_total:.2f} s", ratio, "≥ 10×"


def memory(count: int, plies: range, seed: int) -> Iterator[tuple[str, ...]]:
    """The arrays repeat their first positions. Each gets a new process and every core."""
    array = fp.to_array(random_boards(min(count, DISTINCT), plies, seed), "kaggle")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.npy")
        for length in (count, 10 * count):
            np.save(path, boards := np.resize(array, (length, *array.shape[1:])))
            peak = peak_megabytes(
                "import numpy, fourply\n"
                f"fourply.Solver().analyse_many(numpy.load({str(path)!r}), 'kaggle')"
            )
            data = (boards.nbytes + 7 * len(boards)) / 2**20
            yield f"{len(boards):,}", f"{peak:.0f} MB", f"{peak - data:.0f} MB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "memory"])
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plies", type=int, nargs=2, default=[14, 30])
    options = parser.parse_args()
    sample = options.positions, range(options.plies[0], options.plies[1] + 1), options.seed
    if "speed" in options.parts:
        header = "Positions", "Fourply", "bitbully", "Ratio", "Target"
        print_table(header, speed(*sample))
    if "memory" in options.parts:
        header = "Positions", "Peak memory", "Without the array and its labels"
        print_table(header, memory(*sample))
