"""The kit's documents, which state whatever the rubric does."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from importlib.resources import files
from string import Template

from fourply.grading.classroom.rubric import Rubric
from fourply.grading.findings import Code, Part

_NO_INNER_NODES = (
    "Call `eval_fn` nowhere else. That rules out iterative deepening, and ordering moves by "
    "`eval_fn`."
)
_INNER_NODES = (
    "You may also call `eval_fn` higher in the tree, for iterative deepening or to order moves."
)


def template(name: str) -> str:
    """With plain newlines, as a shell script needs, even from a checkout on Windows."""
    return (files("fourply.grading.kit") / "templates" / name).read_text("utf-8")


def document(name: str, rubric: Rubric, wheel_name: str) -> str:
    allowed = rubric.allow_inner_nodes
    return Template(template(name)).substitute(
        title=rubric.title,
        file=rubric.file,
        wheel=wheel_name,
        check=f"fourply check {rubric.file}{' --allow-inner-nodes' if allowed else ''}",
        inner_nodes=textwrap.fill(
            _INNER_NODES if allowed else _NO_INNER_NODES, 96, subsequent_indent="  "
        ),
        depth=rubric.strength.depth,
        points=f"{rubric.points:g}",
        parts="\n".join(_part_rows(rubric)),
        deductions="\n".join(_deduction_rows(rubric)),
    )


def _part_rows(rubric: Rubric) -> Iterator[str]:
    for part in Part:
        how = "All of them, less a share for each finding below"
        yield f"| {part.capitalize()} | {rubric.checked[part].points:g} | {how} |"
    settings = rubric.strength
    levels = ", ".join(f"`level-{level}`" for level in settings.levels)
    accuracy = f"The share of {settings.positions:,} positions where its move keeps a win or a draw"
    games = f"Its score in {2 * settings.pairs:,} games against each of {levels}"
    for name, scale, how in ("Accuracy", rubric.accuracy, accuracy), ("Games", rubric.games, games):
        if scale.points:
            span = f"nothing at {scale.zero_at:g}%, rising evenly to all at {scale.full_at:g}%"
            yield f"| {name} | {scale.points:g} | {how}: {span} |"


def _deduction_rows(rubric: Rubric) -> Iterator[str]:
    for part in Part:
        by_cost: dict[float, list[Code]] = {}
        for code, cost in rubric.checked[part].deductions.items():
            if not (rubric.allow_inner_nodes and code is Code.EVALUATES_INNER_NODE):
                by_cost.setdefault(cost, []).append(code)
        for cost, codes in sorted(by_cost.items()):
            yield f"| {part.capitalize()} | {cost:g}% | {', '.join(f'`{c}`' for c in codes)} |"
