"""The solver and its book against published results. docs/solver.md names the files.

Usage: python benchmarks/reference_check.py FOLDER [sets] [uci] [counts] [peer] [sizes] [wide]
"""

from __future__ import annotations

import csv
import gzip
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from measuring import read_test_set

import fourply as fp
from fourply.engine.book import shipped_book
from fourply.engine.book_arrays import scores_of
from fourply.engine.book_counts import outcome_counts
from fourply.engine.masks import Words, chunks, columns_of
from fourply.engine.openings import Layer, layers
from fourply.engine.scores import last_ply, outcome_of
from fourply.game.geometry import STANDARD

Check = tuple[str, list[object], list[object]]  # what is checked, what was found, what is published
UCI_PLIES = 8
WIDE_LINES, WIDE_SECONDS = 100, 10
PEER_STRIDE = 9  # the bits that a column takes in bitbully's masks


def rows_of(lines: Iterable[str]) -> list[dict[str, int]]:
    return [{k: int(v) for k, v in row.items()} for row in csv.DictReader(lines, delimiter="\t")]


@cache
def book_layers() -> list[Layer]:
    return list(layers(STANDARD, shipped_book().plies))


def test_sets(folder: Path) -> Iterator[Check]:
    for path in sorted(folder.glob("Test_L*")):
        boards, scores = map(list, zip(*read_test_set(path), strict=True))
        yield f"{path.name} with the book", fp.Solver().solve_many(boards), scores
        lines = 100 if path.name == "Test_L1_R3" else None
        found = fp.Solver(book=False, table_mb=512).solve_many(boards[:lines])
        yield f"{path.name} without it", found, scores[:lines]


def uci(folder: Path) -> Iterator[Check]:
    boards = {fp.Board()}
    for _ in range(UCI_PLIES):
        boards = {board.play(column) for board in boards for column in board.legal_moves}
    code = {"X": 2, "O": 1, None: 0}
    by_cells = {tuple(code[b[c, r]] for c in range(1, 8) for r in range(1, 7)): b for b in boards}
    with gzip.open(folder / "uci_connect4_pmlb.tsv.gz", "rt") as lines:
        rows = [tuple(row.values()) for row in rows_of(lines)]
    solver, label = fp.Solver(), {1: 2, -1: 1, 0: 0}
    found = [label[solver.outcome(by_cells[row[:42]])] for row in rows]
    yield "UCI labels", found, [row[42] for row in rows]


def counts(folder: Path) -> Iterator[Check]:
    rows = rows_of((folder / "position_counts_by_ply.tsv").read_text().splitlines())
    found = list(outcome_counts(shipped_book(), book_layers()))
    published = [(row["won"], row["drawn"], row["lost"]) for row in rows[: len(found)]]
    yield f"The counts at plies 0 to {len(found) - 1}", [*found], [*published]


def peer_book(folder: Path) -> Iterator[Check]:
    """bitbully stores ply 12, and searches down to it from the plies before."""
    import bitbully_databases
    from bitbully.bitbully_core import BitBullyCore, BoardCore

    path = bitbully_databases.BitBullyDatabases.get_database_path("12-ply-dist")
    peer, board = BitBullyCore(path), BoardCore()

    def peer_masks(masks: Words) -> list[int]:
        columns = enumerate(columns_of(STANDARD, masks))
        return list(np.sum([bits << PEER_STRIDE * place for place, bits in columns], 0).tolist())

    for ply, movers, filled in reversed(book_layers()):
        theirs: list[object] = []
        for part in chunks(len(movers), 100_000):
            for stones in zip(peer_masks(filled[part]), peer_masks(movers[part]), strict=True):
                board.setRawState(*stones, STANDARD.size - ply)
                theirs.append(peer.mtdf(board, 0))
        ours = scores_of(shipped_book(), movers, filled).tolist()
        yield f"Ply {ply} beside bitbully's book", ours, theirs


def sizes(folder: Path) -> Iterator[Check]:
    solver = fp.Solver(book=False, table_mb=1024)
    for row in rows_of((folder / "board_size_values.tsv").read_text().splitlines()):
        if row["width"] * row["height"] <= 36:
            board = fp.Board(width=row["width"], height=row["height"])
            score = solver.solve(board)
            found = outcome_of(score), last_ply(board, score)
            yield (
                f"{board.width}x{board.height}",
                [found],
                [(row["value_for_first"], row["last_move"])],
            )


def wide(folder: Path) -> Iterator[Check]:
    """All of the 10×6 endgames. Of the other sets, the first lines that are solved in time."""
    solver = fp.Solver(1, book=False, table_mb=1024)
    for path in [*sorted(folder.glob("9x5/*.txt")), *sorted(folder.glob("10x6/*.txt"))]:
        lines = read_test_set(path)[: None if path.match("10x6/endgame_L1.txt") else WIDE_LINES]
        found, published = [], []
        for board, score in lines:
            with suppress(fp.TimeLimitError):
                found.append(solver.solve(board, seconds=WIDE_SECONDS))
                published.append(score)
        name = f"{path.parent.name}/{path.stem}, {len(lines) - len(found)} out of reach"
        yield name, [*found], [*published]


PARTS = {
    "sets": test_sets,
    "uci": uci,
    "counts": counts,
    "peer": peer_book,
    "sizes": sizes,
    "wide": wide,
}

if __name__ == "__main__":
    wrong = 0
    for part in sys.argv[2:] or PARTS:
        for name, found, published in PARTS[part](Path(sys.argv[1])):
            agreed = sum(a == b for a, b in zip(found, published, strict=True))
            print(f"{name}: {agreed:,} of {len(published):,} agree", flush=True)
            wrong += len(published) - agreed
    sys.exit(1 if wrong else 0)
