"""The time and memory of a large tournament, and how one scales. Linux only.

python benchmarks/arena.py [--entries 200] [--searchers 20] [--only size|scaling]
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter

import psutil
from measuring import print_table, timed

from fourply.arena.tournaments.admission import admit
from fourply.arena.tournaments.entries import find_entries
from fourply.arena.tournaments.settings import TournamentSettings
from fourply.arena.tournaments.store import open_store
from fourply.arena.tournaments.tournament import Tournament
from fourply.support.executor import LocalExecutor

TRIVIAL = """
import random

def player(board, player):
    return random.choice(board.legal_moves)
"""
SEARCHER = """
def eval_fn(board, max_player, player_up):
    if board.winner:
        return 1000 if board.winner == max_player else -1000
    stones = (board[column, row] for column in (3, 4, 5) for row in range(1, 7))
    return sum(1 if stone == max_player else -1 for stone in stones if stone)
"""


@contextmanager
def entries_in_a_folder(source: str, count: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        for number in range(count):
            Path(name, f"entry-{number:03}.py").write_text(source)
        yield Path(name)


@contextmanager
def admitted(source: str, count: int) -> Iterator[Tournament]:
    with entries_in_a_folder(source, count) as folder, open_store(folder / "results.db") as store:
        entries, rules = find_entries([str(folder)]), TournamentSettings()
        yield Tournament(store, admit(store, entries, rules, LocalExecutor()), entries, rules)


def whole_command(count: int) -> tuple[float, float, int]:
    """Seconds, peak MB and most processes. Shared pages are divided among those that share them."""
    with entries_in_a_folder(TRIVIAL, count) as folder:
        command = [sys.executable, "-m", "fourply", "tournament", folder, "--json"]
        command += ["--store", folder / "results.db", "--html", folder / "report.html"]
        started, ended, samples = perf_counter(), threading.Event(), []
        run = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

        def sample() -> None:
            while not ended.wait(0.5):
                family, total = [], 0
                with suppress(psutil.Error):
                    family = [run, *run.children(recursive=True)]
                for process in family:
                    with suppress(psutil.Error):
                        total += process.memory_full_info().pss
                samples.append((total / 2**20, len(family)))

        threading.Thread(target=sample, daemon=True).start()
        status = run.wait()
        ended.set()
    assert status == 0
    return perf_counter() - started, *map(max, zip(*samples, strict=True))


def size(count: int) -> Iterator[tuple[str, str]]:
    seconds, megabytes, processes = whole_command(count)
    yield f"{count} trivial entries, on every core, with JSON and HTML", f"{seconds:.1f} s"
    yield f"Its peak memory, in at most {processes} processes (target: 1 GB)", f"{megabytes:.0f} MB"


def scaling(count: int) -> Iterator[tuple[str, str]]:
    seconds = {}
    for workers in (1, 2):
        with admitted(SEARCHER, count) as tournament:
            seconds[workers], _ = timed(tournament.play, LocalExecutor(workers))
        yield f"{count} depth-4 eval_fn entries, workers: {workers}", f"{seconds[workers]:.1f} s"
    yield "Speed-up (target: 1.8)", f"{seconds[1] / seconds[2]:.2f}×"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=200)
    parser.add_argument("--searchers", type=int, default=20)
    parser.add_argument("--only", choices=("size", "scaling"))
    options = parser.parse_args()
    parts = {"size": size(options.entries), "scaling": scaling(options.searchers)}
    chosen = (rows for name, rows in parts.items() if options.only in (None, name))
    print_table(("Measure", "Result"), (row for rows in chosen for row in rows))


if __name__ == "__main__":
    main()
