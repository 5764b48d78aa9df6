"""What a tournament costs beyond its players' thinking, and how it scales. Linux only.

python benchmarks/arena.py [--entries 200] [--searchers 20] [--only overhead|scaling]
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from time import perf_counter
from unittest.mock import patch

import psutil
from measuring import print_table, timed

from fourply.arena import seats
from fourply.arena.tournaments.admission import admit
from fourply.arena.tournaments.entries import find_entries
from fourply.arena.tournaments.settings import TournamentSettings
from fourply.arena.tournaments.store import open_store
from fourply.arena.tournaments.tournament import Tournament
from fourply.support.executor import LocalExecutor
from fourply.workers.worker import Worker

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
ECHO = "import os\nwhile data := os.read(0, 64): os.write(1, data)"


class Meter:
    """Counts round trips, and times the starting and stopping of processes. For one worker."""

    def __init__(self) -> None:
        self.messages = self.starts = 0
        self.start_up = 0.0

    @contextmanager
    def attached(self) -> Iterator[None]:
        meter = self

        class MeteredWorker(Worker):
            def __init__(self, *arguments, **options):
                meter.starts += 1
                meter.start_up += timed(super().__init__, *arguments, **options)[0]

            def exchange(self, request, seconds):
                if request:  # without one, it is the wait for a new process
                    meter.messages += 1
                return Worker.exchange(self, request, seconds)

            def close(self):
                meter.start_up += timed(super().close)[0]

        with patch.object(seats, "Worker", MeteredWorker):
            yield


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


def bare_exchange(messages: int) -> float:
    """Seconds for so many round trips to a Python process that only echoes them."""
    command, pipe = [sys.executable, "-c", ECHO], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as echo:
        to, back = echo.stdin.fileno(), echo.stdout.fileno()

        def exchange(count: int) -> None:
            for _ in range(count):
                os.write(to, b'["choose",4,4]\n')
                os.read(back, 64)

        exchange(1)
        return timed(exchange, messages)[0]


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


@contextmanager
def on_cores(cores: list[int]) -> Iterator[None]:
    """Confines this process, its children and all that they start."""

    def confine(allowed: list[int]) -> None:
        for process in (psutil.Process(), *psutil.Process().children()):
            process.cpu_affinity(allowed)

    before = psutil.Process().cpu_affinity()
    confine(cores)
    try:
        yield
    finally:
        confine(before)


def against_bare(count: int, cores: list[int]) -> Iterator[tuple[str, str]]:
    meter = Meter()
    with admitted(TRIVIAL, count) as tournament, meter.attached(), on_cores(cores):
        seconds, results = timed(tournament.play, LocalExecutor(1))
        bare = median(bare_exchange(meter.messages) for _ in range(3))
    assert not any(game.forfeited_by for game in results.games)
    playing, games = seconds - meter.start_up, len(results.games)
    yield (
        f"{count} trivial entries, {games:,} games, one worker, cores: {len(cores)}",
        f"{seconds:.1f} s",
    )
    yield f"Starting and stopping {meter.starts:,} processes", f"{meter.start_up:.1f} s"
    yield "Everything else, with loading the entries into them", f"{playing:.1f} s"
    yield f"A bare exchange of the same {meter.messages:,} round trips", f"{bare:.1f} s"
    yield "Everything else, against the bare exchange (target: 3)", f"{playing / bare:.2f}×"


def overhead(count: int) -> Iterator[tuple[str, str]]:
    # A round trip can cost several times more between two cores than within one, and left alone
    # the system may place the two sides differently. One core compares like with like.
    cores = psutil.Process().cpu_affinity()
    yield from against_bare(count, cores[-1:])
    yield from against_bare(count, cores)
    seconds, megabytes, processes = whole_command(count)
    yield "The whole command, on every core, with JSON and HTML", f"{seconds:.1f} s"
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
    parser.add_argument("--only", choices=("overhead", "scaling"))
    options = parser.parse_args()
    parts = {"overhead": overhead(options.entries), "scaling": scaling(options.searchers)}
    chosen = (rows for name, rows in parts.items() if options.only in (None, name))
    print_table(("Measure", "Result"), (row for rows in chosen for row in rows))


if __name__ == "__main__":
    main()
