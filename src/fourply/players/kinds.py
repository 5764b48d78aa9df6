"""The kinds of player. A new kind is a file with its bot, and a row here."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from fourply.heuristics.heuristic import PRESETS, Heuristic

LIMIT_NAMES = ("depth", "nodes", "seconds")


class PlayerKind(NamedTuple):
    # `module:callable`, which makes a `Bot` of a spec and `MoveLimits`. It is imported when used.
    factory: str
    names: tuple[str, ...] = ()  # the built-in players of this kind
    suffix: str = ""  # of the files of this kind
    read: Callable[[str], str] = lambda _: ""  # a spec's `source`, from one of those
    limits: tuple[str, ...] = ()  # those that may follow an @
    has_weights: bool = False  # its `source` is a weights file
    runs_user_code: bool = False  # so it may fail to load, or misbehave
    is_exact: bool = False  # it plays the solver's move
    export_obstacle: str = "it has no heuristic"  # for a kind without weights


KINDS = {
    "random": PlayerKind("fourply.players.random_moves:RandomBot", ("random",)),
    "level": PlayerKind(
        "fourply.players.levels:LevelBot", tuple(f"level-{n}" for n in range(1, 11))
    ),
    "mcts": PlayerKind("fourply.players.mcts:MctsBot", ("mcts",), limits=("nodes", "seconds")),
    "perfect": PlayerKind(
        "fourply.players.perfect:PerfectBot",
        ("perfect",),
        limits=("seconds",),
        is_exact=True,
    ),
    "weights": PlayerKind(
        "fourply.players.weights:WeightsBot",
        tuple(PRESETS),
        suffix=".toml",
        read=lambda name: Heuristic.load(name).to_toml(),
        limits=LIMIT_NAMES,
        has_weights=True,
    ),
    "python": PlayerKind(
        "fourply.players.python_file:python_bot",
        suffix=".py",
        limits=LIMIT_NAMES,
        runs_user_code=True,
        export_obstacle="it is Python written for Fourply, which Kaggle does not have",
    ),
    "ugi": PlayerKind(
        "fourply.players.ugi:UgiBot",
        limits=LIMIT_NAMES,
        runs_user_code=True,
        export_obstacle="it is another program",
    ),
}
