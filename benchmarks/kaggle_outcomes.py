"""Whether an export keeps the outcome, as judged by bitbully. kaggle_export.py runs this."""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

import bitbully
import kaggle_runner
from kaggle_runner import RESULT, Result
from measuring import print_table

import fourply as fp
from fourply.engine.scores import outcome_of

PLIES = range(40)
STAGES = {"0-7": range(8), "8-13": range(8, 14), "14-25": range(14, 26), "26-39": range(26, 40)}
TRIES = 200  # for a new position at one ply: the first few have only so many

peer = bitbully.BitBully(opening_book="12-ply-dist")


@cache
def peer_scores(moves: str) -> dict[int, int]:
    scores = peer.score_all_moves(bitbully.Board([int(move) - 1 for move in moves]))
    return {column + 1: score for column, score in scores.items()}


def keeps_outcome(moves: str, column: int | None) -> bool:
    scores = peer_scores(moves)
    return column in scores and outcome_of(scores[column]) == outcome_of(max(scores.values()))


def safe_moves(board: fp.Board) -> list[int]:
    """Those that neither end the game nor let the opponent end it."""
    after = {column: board.play(column) for column in board.legal_moves}
    return [
        column
        for column, later in after.items()
        if not later.is_over and not any(later.play(reply).winner for reply in later.legal_moves)
    ]


def decisive_positions(seed: int) -> Iterator[str]:
    """One for each ply in turn, from random safe moves. So none has a win in one move."""
    chance, seen = random.Random(seed), set()
    for ply in cycle(PLIES):
        for _ in range(TRIES):
            board = fp.Board()
            while (safe := safe_moves(board)) and board.ply < ply:
                board = board.play(chance.choice(safe))
            moves = "".join(map(str, board.moves))
            if board in seen or len(safe) < 2:
                continue
            seen.add(board)
            if not all(keeps_outcome(moves, column) for column in safe):
                yield moves
                break


@contextmanager
def runner(python: str, submission: Path) -> Iterator[Callable[..., Result]]:
    """A new process of Kaggle's runner. With -I it cannot see this folder or PYTHONPATH."""
    command = [python, "-I", kaggle_runner.__file__, submission]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:

        def do(*task: Any) -> Result:
            print(json.dumps(task), file=process.stdin, flush=True)
            for line in process.stdout:
                if line.startswith(RESULT):
                    return json.loads(line.removeprefix(RESULT))
            sys.exit(f"Kaggle's runner stopped in {python}. Its error is above.")

        yield do


def environment_of(python: str, submission: Path) -> Result:
    with runner(python, submission) as do:
        versions = do("versions")
    if versions.pop("fourply"):
        sys.exit(f"{python} can import fourply. Name the Python of an environment without it.")
    return versions


def ask_positions(
    python: str, submission: Path, seed: int, start: int, stop: int
) -> Iterator[Result]:
    if start >= stop:
        return
    with runner(python, submission) as do:
        for moves in islice(decisive_positions(seed), start, stop):
            answer, scores = do("position", moves), peer_scores(moves)
            is_best = scores.get(answer["column"]) == max(scores.values())
            yield answer | {"kept": keeps_outcome(moves, answer["column"]), "best": is_best}


def play_cold(python: str, submission: Path, number: int) -> Result:
    """A game in a new process. Every third is against itself, as when Kaggle checks an entry."""
    against_itself = number % 3 == 2
    with runner(python, submission) as do:
        game = do("game", number, str(submission) if against_itself else "negamax")
    moves = game["moves"] or ""
    plies = range(len(moves)) if against_itself else range(number % 2, len(moves), 2)
    thrown = sum(not keeps_outcome(moves[:ply], int(moves[ply])) for ply in plies)
    return game | {"opponent": "itself" if against_itself else "negamax", "thrown": thrown}


def report(answers: list[Result], games: list[Result], has_numba: bool) -> bool:
    """Whether the target is met. Without Numba it is only that nothing is forfeited."""
    stages = {name: [a for a in answers if len(a["moves"]) in it] for name, it in STAGES.items()}
    header = "Plies,Positions,Outcome kept,Best move,Forfeits,Slowest move,Least overage left"
    rows = (_row(name, some) for name, some in {**stages, "all": answers}.items() if some)
    print_table(header.split(","), rows)
    print(f"\nThe cold start took {max(answer['cold_seconds'] for answer in answers):.1f} s.\n")
    header = "Side,Opponent,Reward,Status,Outcomes thrown away,Slowest move,Overage left"
    print_table(header.split(","), map(_game_row, games))
    met = all(a["status"] == "ok" for a in answers) and all(game["moves"] for game in games)
    if has_numba:
        met &= all(a["kept"] for a in answers) and not any(game["thrown"] for game in games)
    target = "every outcome kept and no forfeit" if has_numba else "no forfeit"
    print(f"\nTarget, {target}: {'met' if met else 'missed'}.")
    return met


def _row(name: str, answers: list[Result]) -> list[str]:
    return [
        name,
        str(len(answers)),
        *(str(sum(answer[key] for answer in answers)) for key in ("kept", "best")),
        str(sum(answer["status"] != "ok" for answer in answers)),
        f"{max(answer['seconds'] for answer in answers):.2f} s",
        f"{min(answer['overage_left'] for answer in answers):.1f} s",
    ]


def _game_row(game: Result) -> list[str]:
    return [
        "second" if game["game"] % 2 else "first",
        *(str(game[key]) for key in ("opponent", "reward", "status", "thrown")),
        f"{game['slowest_move']:.2f} s",
        f"{game['overage_left']:.1f} s",
    ]
