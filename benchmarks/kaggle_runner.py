"""Kaggle's own runner, for kaggle_export.py. It needs only kaggle-environments.

python kaggle_runner.py SUBMISSION

It does the task on each line of its input, and prints the result after `RESULT`.
"""

from __future__ import annotations

import json
import platform
import random
import sys
from importlib import import_module
from time import perf_counter
from typing import Any

from kaggle_environments import make
from kaggle_environments.agent import Agent
from kaggle_environments.utils import structify

RESULT = "RESULT "  # kaggle-environments prints too
BOOK_MOVES = 4  # that each side has in a game

Result = dict[str, Any]


def versions() -> Result:
    """None for a package that cannot be imported."""
    found: Result = {"python": platform.python_version()}
    for package in ("kaggle_environments", "numba", "fourply"):
        try:
            found[package] = import_module(package).__version__
        except ImportError:
            found[package] = None
    return found


def play(submission: str, number: int, opponent: str = "negamax") -> Result:
    """A whole game. The submission plays first if `number` is even."""
    random.seed(number)  # negamax breaks ties at random
    env, side, started = make("connectx"), number % 2, perf_counter()
    steps = env.run([submission, opponent][:: -1 if side else 1])
    seconds, ours = perf_counter() - started, env.state[side]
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


class Examiner:
    """Asks about single positions, each of a newly loaded file, whose table is empty.

    The compile is paid once, by cold moves on the empty board. Every position starts with the
    overage that they left, less what its own file takes to load and make a first move.
    """

    def __init__(self, submission: str) -> None:
        self._submission, self._env = submission, make("connectx")
        self._overage = self._env.state[0].observation.remainingOverageTime
        self._cold_seconds, self._cold_status = 0.0, "ok"

    def ask(self, moves: str) -> Result:
        if not self._cold_seconds:
            self._start_cold()
        agent = Agent(self._submission, self._env)
        opening = self._move(agent, "", self._overage)
        answer = self._move(agent, moves, opening["overage_left"])
        statuses = self._cold_status, opening["status"], answer["status"]
        status = next((status for status in statuses if status != "ok"), "ok")
        return answer | {"status": status, "cold_seconds": round(self._cold_seconds, 1)}

    def _start_cold(self) -> None:
        """On a slow machine the compile outlasts the first move, and the next ones wait too."""
        agent = Agent(self._submission, self._env)
        for _ in range(BOOK_MOVES):
            move = self._move(agent, "", self._overage)
            self._overage, self._cold_status = move["overage_left"], move["status"]
            self._cold_seconds += move["seconds"]
            if move["status"] != "ok":
                return

    def _move(self, agent: Agent, moves: str, overage: float) -> Result:
        env, side = self._env, len(moves) % 2
        env.reset()
        for move in moves:
            env.step([int(move) - 1] * 2)
        env.state[side].observation.remainingOverageTime = overage
        # The board is shared, and only the first player's observation holds it.
        action, log = agent.act(structify(env.state[0].observation | env.state[side].observation))
        order = -1 if side else 1
        state = env.step([action, None][::order], [log, {}][::order])[side]
        is_ok = state.status in ("INACTIVE", "DONE")
        return {
            "moves": moves,
            "column": action + 1 if is_ok else None,
            "status": "ok" if is_ok else state.status,
            "seconds": log["duration"],
            "overage_left": state.observation.remainingOverageTime,
        }


def main() -> None:
    submission = sys.argv[1]
    tasks = {
        "versions": versions,
        "position": Examiner(submission).ask,
        "game": lambda *arguments: play(submission, *arguments),
    }
    for line in sys.stdin:
        task, *arguments = json.loads(line)
        print(RESULT + json.dumps(tasks[task](*arguments)), flush=True)


if __name__ == "__main__":
    main()
