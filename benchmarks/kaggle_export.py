"""An exported player against Kaggle's `negamax`, in the real environment at its real time limits.

python benchmarks/kaggle_export.py RESULTS.jsonl [--games 100] [--player strong]

Each game is added to RESULTS as it ends, and the same command goes on from there. The exported
file plays first in the even games. It exits with 1 if it wins under 95% or ever forfeits.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import random
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any

from kaggle_environments import make
from measuring import print_table, timed

from fourply.adapters.export.submission import submission_for
from fourply.players.spec import parse_player
from fourply.support.files import write_file

VERSION = 1
TARGET_PERCENT = 95

Game = dict[str, Any]


def play(submission: Path, number: int) -> Game:
    random.seed(number)  # negamax breaks ties at random
    env, side = make("connectx"), number % 2
    seconds, steps = timed(env.run, [str(submission), "negamax"][:: -1 if side else 1])
    ours = env.state[side]
    durations = [log[side]["duration"] for log in env.logs if log and log[side]]
    return {
        "game": number,
        "moves": "".join(str(step[ply % 2].action + 1) for ply, step in enumerate(steps[1:]))
        if ours.status == env.state[1 - side].status == "DONE"
        else None,
        "reward": ours.reward,
        "status": ours.status,
        "slowest_move": max(durations),
        "overage_left": ours.observation.remainingOverageTime,
        "seconds": round(seconds, 1),
    }


def row(name: str, games: list[Game]) -> list[str]:
    rewards = [game["reward"] for game in games]
    return [
        name,
        *(str(rewards.count(reward)) for reward in (1, 0, -1)),
        str(sum(game["status"] != "DONE" for game in games)),
        str(len({game["moves"] for game in games})),
        f"{max(game['slowest_move'] for game in games):.2f} s",
        f"{min(game['overage_left'] for game in games):.1f} s",
        f"{mean(game['seconds'] for game in games):.0f} s",
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--player", default="strong")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be at least 2, one on each side")
    text = submission_for(parse_player(options.player))
    stamp = {"version": VERSION, "submission": hashlib.sha256(text.encode()).hexdigest()[:16]}
    lines = options.results.read_text().splitlines() if options.results.exists() else []
    games = [json.loads(line) for line in lines]
    if not all(stamp.items() <= game.items() for game in games):
        parser.error(f"{options.results} holds games of a different export. Name a new file.")
    with tempfile.TemporaryDirectory() as folder:
        submission = Path(folder) / "submission.py"
        submission.write_text(text)
        for number in range(len(games), options.games):
            games.append(stamp | play(submission, number))
            saved = "".join(json.dumps(game) + "\n" for game in games)
            write_file(options.results, saved, overwrite=True)
            print(json.dumps(games[-1]), file=sys.stderr, flush=True)
    games = games[: options.games]
    header = "Side,Won,Drawn,Lost,Forfeits,Distinct games,Slowest move,Least overage left,A game"
    sides = {"first": games[::2], "second": games[1::2], "both": games}
    print_table(header.split(","), (row(*side) for side in sides.items()))
    wins = sum(game["reward"] == 1 for game in games)
    met = 100 * wins >= TARGET_PERCENT * len(games) and all(g["status"] == "DONE" for g in games)
    print(f"\nTarget, {TARGET_PERCENT}% won and no forfeit: {'met' if met else 'missed'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
