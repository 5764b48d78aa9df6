"""Every column in the opening, beside bitbully, with both books on. Needs the `bench` extra.

Usage: python benchmarks/book.py [--positions N] [--later N] [--last-ply P] [--book FILE] [--seed S]

Positions come from uniformly random play. The sides take turns on one thread. Times are CPU time
for one position. Each of our columns has a book of its own, opened afresh for each ply, so it pays
for every block that it inflates. bitbully's book is read before the clock starts, and it keeps its
table from ply to ply. `analyse_many` is given an array, and its time includes checking that.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from time import process_time

import bitbully
from measuring import print_table, random_boards

import fourply as fp
from fourply.engine.book import SHIPPED_BOOK

TURN = 2000  # positions that one side labels before the next has its turn
BOOK_PLIES = 12
ILLEGAL = -99


def row(peer: bitbully.BitBully, book: str, boards: list[fp.Board]) -> Iterator[str]:
    single, many = fp.Solver(1, book), fp.Solver(1, book)
    theirs = ours = together = 0.0
    for start in range(0, len(boards), TURN):
        turn = boards[start : start + TURN]
        array = fp.to_array(turn, "kaggle")
        peer_boards = [bitbully.Board([move - 1 for move in board.moves]) for board in turn]
        started = process_time()
        answers = [peer.score_all_moves(board) for board in peer_boards]
        peer_done = process_time()
        analyses = [single.analyse(board) for board in turn]
        single_done = process_time()
        labels = many.analyse_many(array, "kaggle")
        together += process_time() - single_done
        theirs, ours = theirs + peer_done - started, ours + single_done - peer_done
        expected = [[answer.get(column, ILLEGAL) for column in range(7)] for answer in answers]
        assert labels.tolist() == expected
        assert analyses == [{c + 1: score for c, score in answer.items()} for answer in answers]
    yield from (str(boards[0].ply), f"{len(boards):,}")
    yield from (f"{1e6 * total / len(boards):,.1f} µs" for total in (theirs, ours, together))
    yield from (f"{total / theirs:.2f}" for total in (ours, together))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=20_000, help="at each ply in the books")
    parser.add_argument("--later", type=int, default=100, help="at each ply beyond them")
    parser.add_argument("--last-ply", type=int, default=16)
    parser.add_argument("--book", default=str(SHIPPED_BOOK))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    [late] = random_boards(1, range(20, 21), 0)
    fp.Solver(1).analyse_many(fp.to_array(late, "kaggle"), "kaggle")  # loads the kernels
    peer = bitbully.BitBully(opening_book="12-ply-dist")
    samples = (
        random_boards(count, range(ply, ply + 1), options.seed)
        for ply in range(options.last_ply + 1)
        for count in [options.positions if ply < BOOK_PLIES else options.later]
    )
    times = "bitbully", "`analyse`", "`analyse_many`"
    ratios = "`analyse` ÷ bitbully (≤ 2 to ply 11)", "`analyse_many` ÷ bitbully (< 1)"
    rows = (row(peer, options.book, boards) for boards in samples)
    print_table(("Ply", "Positions", *times, *ratios), rows)
