"""The lab's response times and memory, measured over HTTP on a warm `fourply lab` process.

python benchmarks/lab.py [--games 30] [--seed 1]

The exit status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median, quantiles
from time import perf_counter, sleep
from typing import Any

import httpx
import psutil
from measuring import print_table, timed

import fourply as fp
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player

SLIDER_SECONDS, VERDICT_SECONDS, MEGABYTES = 0.1, 1.0, 1000
DEPTH, GAMES_AT_ONCE = 6, 30
# From careless to strong: the more even a game stays, the harder its positions are to solve.
PLAYERS = ("random", "level-3", "level-5", "level-7", "level-8", "level-9")

Row = tuple[list[str], bool]  # and whether the target is met


class Page:
    """Asks what the page asks, on one kept connection."""

    def __init__(self, address: str) -> None:
        self._client = httpx.Client(base_url=f"{address}api/", timeout=120, trust_env=False)

    def get(self, route: str) -> Any:
        return self._client.get(route).raise_for_status().json()

    def post(self, route: str, **question: object) -> list[Any]:
        response = self._client.post(route, json=question)
        lines = [json.loads(line) for line in response.text.splitlines()]
        if response.is_error or (lines and "error" in lines[-1]):
            raise RuntimeError(f"{route} failed on {question}: {lines[-1]}")
        return lines

    def preset(self, name: str) -> dict[str, float]:
        presets = self.get("catalogue")["presets"]
        return next(p["heuristic"]["weights"] for p in presets if p["id"] == name)


@contextmanager
def warm_lab() -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "fourply", "lab", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            page = Page(address)
            while not page.get("status")["ready"]:
                sleep(0.1)
            yield address, psutil.Process(process.pid)
        finally:
            process.terminate()


def generated_positions(games: int, seed: int) -> list[str]:
    """Every ply of each game. They are played in this process, so the lab has seen none."""
    chance, positions = random.Random(seed), []
    for game in range(games):
        bot = make_bot(parse_player(PLAYERS[game % len(PLAYERS)]), chance.getrandbits(30))
        board = fp.Board()
        while not board.is_over:
            positions.append("".join(map(str, board.moves)))
            opening = board.ply < game % 5  # so that strong players' games differ
            board = board.play(
                chance.choice(board.legal_moves) if opening else bot.choose(board).move
            )
    return positions


def slider_times(page: Page, preset: str, positions: list[str], seed: int) -> list[float]:
    """New weights each time, so that nothing can come from a cache."""
    chance, weights, times = random.Random(seed), page.preset(preset), []

    def slide(moves: str) -> None:
        heuristic = {"weights": weights}
        page.post("explain", moves=moves, heuristic=heuristic)
        page.post("values", moves=moves, heuristic=heuristic, depth=DEPTH)

    for moves in positions:
        weights[chance.choice(list(weights))] += chance.choice((-2, -1, 1, 2))
        times.append(timed(slide, moves)[0])
    return times


def verdict_times(page: Page, positions: list[str]) -> list[float]:
    times = []
    for moves in positions:
        seconds, columns = timed(page.post, "scores", moves=moves)
        assert sorted(c["column"] for c in columns) == list(fp.Board(moves).legal_moves)
        times.append(seconds)
    return times


@contextmanager
def long_search(address: str) -> Iterator[None]:
    """Keep the lab searching in Python, which is the hardest on other requests."""
    done = threading.Event()

    def search() -> None:
        page = Page(address)
        heuristic = {"weights": page.preset("strong")}
        while not done.is_set():
            page.post("values", width=10, height=8, heuristic=heuristic, depth=4)

    with ThreadPoolExecutor(1) as pool:
        searching = pool.submit(search)
        try:
            yield
        finally:
            done.set()
        searching.result()


def play_and_review(address: str, game: int) -> None:
    """A whole game with no pause for thought: Tune open at every move, and then a review."""
    page = Page(address)
    heuristic = {"weights": page.preset("basic" if game % 2 else "strong")}
    rivals = (*PLAYERS, "level-10", "perfect")
    players = "weights", rivals[game % len(rivals)]
    position = page.post("position", moves=f"{game % 7 + 1}{game // 7 % 7 + 1}")[0]
    while not position["is_over"]:
        moves = position["moves"]
        question = {"moves": moves, "heuristic": heuristic}
        page.post("explain", **question)
        page.post("values", **question, depth=DEPTH)
        page.post("scores", moves=moves)
        player = players[len(moves) % 2]
        position = page.post("move", **question, player=player, depth=DEPTH, seed=game)[0][
            "position"
        ]
    assert len(page.post("review", moves=position["moves"])) == len(position["moves"])


def crowd_rows() -> Iterator[Row]:
    with warm_lab() as (address, process), ThreadPoolExecutor(GAMES_AT_ONCE) as pool:
        started, peak = perf_counter(), 0
        games = [pool.submit(play_and_review, address, game) for game in range(GAMES_AT_ONCE)]
        while not all(game.done() for game in games):
            peak = max(peak, process.memory_info().rss)
            sleep(0.02)
        seconds = perf_counter() - started
    failures = [error for game in games if (error := game.exception())]
    for error in failures:
        print(repr(error), file=sys.stderr)
    name = f"{GAMES_AT_ONCE} games at once"
    yield [f"{name}: failures", str(len(failures)), "0", f"{seconds:.0f} s in all"], not failures
    megabytes = peak / 1e6
    yield [f"{name}: peak memory", f"{megabytes:.0f} MB", "under 1 GB", ""], megabytes < MEGABYTES


def time_row(name: str, times: list[float], target: float | None) -> Row:
    def text(seconds: float) -> str:
        return f"{1000 * seconds:,.0f} ms"

    p95 = quantiles(times, n=20)[-1]
    spread = f"median {text(median(times))}, worst {text(max(times))}, of {len(times)}"
    cells = [f"{name}: p95", text(p95), f"under {text(target)}" if target else "", spread]
    return cells, target is None or p95 < target


def rows(games: int, seed: int) -> Iterator[Row]:
    positions = generated_positions(games, seed)
    with warm_lab() as (address, _):
        page, slider = Page(address), f"Slider to column values at depth {DEPTH}"
        for preset in ("basic", "strong"):
            times = slider_times(page, preset, positions, seed)
            yield time_row(f"{slider}, `{preset}`", times, SLIDER_SECONDS)
        with long_search(address):
            times = slider_times(page, "strong", positions[::8], seed)
        yield time_row("The same, beside a long search in Python", times, None)
        times = verdict_times(page, positions)
        yield time_row("Perfect verdict on every column", times, VERDICT_SECONDS)
    yield from crowd_rows()


def report(measured: Iterator[Row]) -> None:
    missed = []

    def noted() -> Iterator[list[str]]:
        for cells, is_met in measured:
            missed.extend([] if is_met else cells[:1])
            yield cells

    print_table(("Measure", "Result", "Target", "Detail"), noted())
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="to generate positions from")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    report(rows(options.games, options.seed))


if __name__ == "__main__":
    main()
