"""The options of the commands that run users' players."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from fourply.cli.option_groups import Group
from fourply.players.limits import KAGGLE_BUDGET, MoveLimits
from fourply.search.limits import Limits, checked_seconds
from fourply.support.errors import whole_number

_USUAL = MoveLimits()
_LEAST_MB, _MOST_MB = 64, 1 << 30  # Python itself needs a good part of the first

MoveTimeout = Annotated[
    float, Option("--move-timeout", metavar="S", help="Seconds for each move of a Python file.")
]
Memory = Annotated[int, Option("--memory-mb", metavar="MB", help="Memory for each Python file.")]
Kaggle = Annotated[
    bool, Option("--kaggle", help="Load, time and judge Python files as Kaggle's ConnectX does.")
]
Depth = Annotated[
    int | None, Option("--depth", metavar="N", help="Plies, for searches with no @limit.")
]
Nodes = Annotated[
    int | None, Option("--nodes", metavar="N", help="Nodes a move, for searches with no @limit.")
]
Seconds = Annotated[
    float | None, Option("--seconds", metavar="S", help="Time a move, for searches with no @limit.")
]


def _move_limits(
    move_timeout: MoveTimeout = _USUAL.move_timeout,
    memory_mb: Memory = _USUAL.memory_mb,
    kaggle: Kaggle = False,
    depth: Depth = None,
    nodes: Nodes = None,
    seconds: Seconds = None,
) -> MoveLimits:
    return MoveLimits(
        move_timeout=checked_seconds(move_timeout),
        memory_mb=whole_number(memory_mb, "The memory limit in MB", _LEAST_MB, _MOST_MB),
        load_timeout=max(move_timeout, _USUAL.load_timeout),
        search=Limits.checked(depth, nodes, seconds),
        kaggle=KAGGLE_BUDGET if kaggle else None,
    )


PlayerLimits = Annotated[MoveLimits, Group(_move_limits)]
FileLimits = Annotated[MoveLimits, Group(_move_limits, without=("depth", "nodes", "seconds"))]
