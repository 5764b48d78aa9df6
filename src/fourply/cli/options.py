"""The arguments and options that commands share. The library checks their ranges."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

from typer import Argument, Option

from fourply.cli.option_groups import Group
from fourply.engine.solver import checked_threads
from fourply.formats.forms import FIRSTS, Form, Hints
from fourply.heuristics.heuristic import DEFAULT_PRESET, Heuristic
from fourply.players.bundle import read_bundle
from fourply.players.user_code import UserCode
from fourply.support.errors import InputError
from fourply.support.executor import Executor, LocalExecutor

Position = Annotated[
    str,
    Argument(
        metavar="POSITION",
        show_default=False,
        help="Moves such as 4453, a diagram or any other form, or a file or - to read one from. "
        "Without it, the empty board.",
    ),
]
From = Annotated[
    str | None,
    Option("--from", metavar="FORM", help=f"The input's form, if need be: {', '.join(Form)}."),
]
ZeroBased = Annotated[bool, Option("--zero-based", help="The input's columns count from 0.")]
First = Annotated[
    str | None,
    Option("--first", metavar="STONES", help=f"Who moved first in a diagram: {', '.join(FIRSTS)}."),
]
Field = Annotated[
    str | None,
    Option("--field", metavar="NAME", help="The table's column or JSON key that has the position."),
]
Width = Annotated[int, Option("--width", metavar="N", help="Columns on the board.")]
Height = Annotated[int, Option("--height", metavar="N", help="Rows on the board.")]
Connect = Annotated[int, Option("--connect", metavar="N", help="Stones in a line that win.")]


def _hints(
    form: From = None,
    zero_based: ZeroBased = False,
    first: First = None,
    field: Field = None,
    width: Width = 7,
    height: Height = 6,
    connect: Connect = 4,
) -> Hints:
    return Hints.checked(width, height, connect, form, zero_based, first, field)


PositionHints = Annotated[Hints, Group(_hints)]
GameHints = Annotated[Hints, Group(_hints, without=("first",))]
BoardHints = Annotated[Hints, Group(_hints, without=("form", "zero_based", "first"))]

Weights = Annotated[
    str | None,
    Option(
        "--weights",
        "-w",
        metavar="W",
        help=f"A preset (basic, cells, strong) or a weights file.  [default: {DEFAULT_PRESET}]",
    ),
]
EvalFile = Annotated[
    str | None,
    Option("--eval", metavar="FILE.py", help="Evaluate with this file's eval_fn, not by weights."),
]

Openings = Annotated[
    str | None,
    Option("--openings", metavar="FILE", help="Start from these positions, not balanced ones."),
]

Json = Annotated[bool, Option("--json", help="Print only JSON.")]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Make random choices repeatable.")]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="Write here, not to the screen.")
]
Force = Annotated[bool, Option("--force", help="Replace the output file if it exists.")]
Anyway = Annotated[bool, Option("--anyway", help="Go ahead, whatever the estimated cost.")]

Threads = Annotated[
    int | None,
    Option("--threads", "--workers", "-j", metavar="N", help="[default: one for each core]"),
]
Cluster = Annotated[
    str | None,
    Option("--cluster", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler."),
]
TableSize = Annotated[int, Option("--table-mb", metavar="MB", help="The solver's memory.")]


def executor(threads: int | None, cluster: str | None = None) -> AbstractContextManager[Executor]:
    """What `--threads` or `--cluster` names."""
    if cluster is not None:
        if threads is not None:
            raise InputError("A cluster uses all its workers. Leave out --threads and --workers.")
        from fourply.support.cluster import ClusterExecutor

        return ClusterExecutor(cluster)
    return nullcontext(LocalExecutor(None if threads is None else checked_threads(threads)))


def load_weights(weights: str | None) -> Heuristic:
    return Heuristic.load(DEFAULT_PRESET if weights is None else weights)


def load_evaluation(
    weights: str | None, eval_file: str | None, seed: int | None
) -> Heuristic | UserCode:
    """What `--weights` or `--eval` names."""
    if eval_file is None:
        return load_weights(weights)
    if weights is not None:
        raise InputError("--weights and --eval each name an evaluation. Give only one.")
    return UserCode(read_bundle(eval_file, travels=False), seed=seed)
