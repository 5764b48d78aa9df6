"""How a course's assignment differs from Fourply's own, for `check` and `lab`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from fourply.cli.option_groups import Group
from fourply.grading.conventions import Conventions


def _conventions(
    allow_inner_nodes: Annotated[
        bool,
        Option("--allow-inner-nodes", help="Allow iterative deepening, and ordering by eval_fn."),
    ] = False,
    negamax_leaves: Annotated[
        bool, Option("--negamax-leaves", help="Allow evaluating for the side to move at a leaf.")
    ] = False,
    own_win_values: Annotated[
        bool, Option("--own-win-values", help="Allow the search to value finished games itself.")
    ] = False,
) -> Conventions:
    return Conventions(allow_inner_nodes, negamax_leaves, own_win_values)


CourseConventions = Annotated[Conventions, Group(_conventions)]
AdapterFile = Annotated[
    str | None,
    Option(metavar="FILE.py", help="Calls a program that was written for another interface."),
]
