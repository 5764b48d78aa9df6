"""An exported player in Kaggle's own runner, at its real time limits.

python benchmarks/kaggle_export.py RESULTS.jsonl [--games 100] [--player strong]

plays it against Kaggle's `negamax`, first in the even games. It exits with 1 if it wins under 95%
or ever forfeits.

python benchmarks/kaggle_export.py RESULTS.jsonl --python PYTHON [--positions 500] [--games 3]

asks the exported `perfect` about decisive positions, and plays games from a cold start. PYTHON has
kaggle-environments, with or without Numba, and no Fourply. This one needs the `bench` extra. It
exits with 1 on a forfeit or, with Numba, if an outcome is thrown away.

Each result is added to RESULTS as it comes, and the same command goes on from there.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import sys
import tempfile
from pathlib import Path
from statistics import mean

from kaggle_runner import Result, play
from measuring import print_table

from fourply.adapters.export.submission import submission_for
from fourply.players.spec import parse_player
from fourply.support.files import write_file

VERSION = 1
TARGET_PERCENT = 95


class Results:
    """The results so far. All carry one stamp, which says what was measured."""

    def __init__(self, path: Path, submission: Path, **settings: object) -> None:
        digest = hashlib.sha256(submission.read_bytes()).hexdigest()[:16]
        self._path, self._stamp = path, {"version": VERSION, "submission": digest, **settings}
        lines = path.read_text().splitlines() if path.exists() else []
        self._all = [json.loads(line) for line in lines]
        if not all(self._stamp.items() <= result.items() for result in self._all):
            sys.exit(f"{path} holds results of a different export or setting. Name a new file.")

    def having(self, key: str) -> list[Result]:
        return [result for result in self._all if key in result]

    def add(self, result: Result) -> None:
        self._all.append(self._stamp | result)
        write_file(self._path, "".join(json.dumps(it) + "\n" for it in self._all), overwrite=True)
        print(json.dumps(result), file=sys.stderr, flush=True)


def row(name: str, games: list[Result]) -> list[str]:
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


def beats_negamax(submission: Path, options: argparse.Namespace) -> bool:
    results = Results(options.results, submission)
    for number in range(len(results.having("game")), options.games):
        results.add(play(str(submission), number))
    games = results.having("game")[: options.games]
    header = "Side,Won,Drawn,Lost,Forfeits,Distinct games,Slowest move,Least overage left,A game"
    sides = {"first": games[::2], "second": games[1::2], "both": games}
    print_table(header.split(","), (row(*side) for side in sides.items()))
    wins = sum(game["reward"] == 1 for game in games)
    met = 100 * wins >= TARGET_PERCENT * len(games) and all(g["status"] == "DONE" for g in games)
    print(f"\nTarget, {TARGET_PERCENT}% won and no forfeit: {'met' if met else 'missed'}.")
    return met


def keeps_outcomes(submission: Path, options: argparse.Namespace) -> bool:
    from kaggle_outcomes import ask_positions, environment_of, play_cold, report  # needs bitbully

    python, seed, count = options.python, options.seed, options.positions
    versions = environment_of(python, submission)
    results = Results(options.results, submission, seed=seed, **versions)
    for answer in ask_positions(python, submission, seed, len(results.having("kept")), count):
        results.add(answer)
    for number in range(len(results.having("game")), options.games):
        results.add(play_cold(python, submission, number))
    print(", ".join(f"{name} {version or 'missing'}" for name, version in versions.items()), "\n")
    answers, games = results.having("kept")[:count], results.having("game")[: options.games]
    return report(answers, games, has_numba=bool(versions["numba"]))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("results", type=Path)
    parser.add_argument("--games", type=int)
    parser.add_argument("--player")
    parser.add_argument("--python")
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    measure, player, games = (
        (keeps_outcomes, "perfect", 3) if options.python else (beats_negamax, "strong", 100)
    )
    if options.games is None:
        options.games = games
    if options.games < 2 and not options.python:
        parser.error("--games must be at least 2, one on each side")
    if options.positions < 1:
        parser.error("--positions must be at least 1")
    with tempfile.TemporaryDirectory() as folder:
        submission = Path(folder) / "submission.py"
        submission.write_text(submission_for(parse_player(options.player or player)))
        return 0 if measure(submission, options) else 1


if __name__ == "__main__":
    sys.exit(main())
