"""The solver and its book against published results. docs/solver.md names the files.

Usage: python benchmarks/reference_check.py FOLDER [sets] [uci] [counts] [peer] [sizes]
"""

from __future__ import annotations

import csv
import gzip
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from measuring import read_test_set

import fourply as fp
from fourply.engine.scores import last_ply, outcome_of

Check = tuple[str, list[object], list[object]]  # what is checked, what was found, what is published
BOOK_PLIES = 8


def rows_of(lines: Iterable[str]) -> list[dict[str, int]]:
    return [{k: int(v) for k, v in row.items()} for row in csv.DictReader(lines, delimiter="\t")]


def book_layers() -> Iterator[set[fp.Board]]:
    boards = {fp.Board()}
    yield boards
    for _ in range(BOOK_PLIES):
        boards = {board.play(column) for board in boards for column in board.legal_moves}
        yield boards


def test_sets(folder: Path) -> Iterator[Check]:
    for path in sorted(folder.glob("Test_L*")):
        boards, scores = map(list, zip(*read_test_set(path), strict=True))
        yield f"{path.name} with the book", fp.Solver().solve_many(boards), scores
        lines = 100 if path.name == "Test_L1_R3" else None
        found = fp.Solver(book=False, table_mb=512).solve_many(boards[:lines])
        yield f"{path.name} without it", found, scores[:lines]


def uci(folder: Path) -> Iterator[Check]:
    *_, boards = book_layers()
    code = {"X": 2, "O": 1, None: 0}
    by_cells = {tuple(code[b[c, r]] for c in range(1, 8) for r in range(1, 7)): b for b in boards}
    with gzip.open(folder / "uci_connect4_pmlb.tsv.gz", "rt") as lines:
        rows = [tuple(row.values()) for row in rows_of(lines)]
    solver, label = fp.Solver(), {1: 2, -1: 1, 0: 0}
    found = [label[solver.outcome(by_cells[row[:42]])] for row in rows]
    yield "UCI labels", found, [row[42] for row in rows]


def counts(folder: Path) -> Iterator[Check]:
    rows = rows_of((folder / "position_counts_by_ply.tsv").read_text().splitlines())
    solver = fp.Solver()
    tallies = [Counter(solver.outcome(b) * (-1) ** b.ply for b in layer) for layer in book_layers()]
    published = [(row["won"], row["drawn"], row["lost"]) for row in rows[: BOOK_PLIES + 1]]
    yield "Plies' counts", [(t[1], t[0], t[-1]) for t in tallies], published


def peer_book(folder: Path) -> Iterator[Check]:
    import bitbully

    peer, solver = bitbully.BitBully(opening_book="12-ply-dist"), fp.Solver()
    boards = [board for layer in book_layers() for board in layer if not board.is_over]
    theirs = [peer.mtdf(bitbully.Board([move - 1 for move in board.moves])) for board in boards]
    yield "Book positions beside bitbully's book", [solver.solve(b) for b in boards], theirs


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


PARTS = {"sets": test_sets, "uci": uci, "counts": counts, "peer": peer_book, "sizes": sizes}

if __name__ == "__main__":
    wrong = 0
    for part in sys.argv[2:] or PARTS:
        for name, found, published in PARTS[part](Path(sys.argv[1])):
            agreed = sum(a == b for a, b in zip(found, published, strict=True))
            print(f"{name}: {agreed:,} of {len(published):,} agree", flush=True)
            wrong += len(published) - agreed
    sys.exit(1 if wrong else 0)
