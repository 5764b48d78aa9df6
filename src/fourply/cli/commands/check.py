"""`fourply check`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Exit, Option

from fourply.cli import options
from fourply.cli.json_output import say_json
from fourply.cli.progress import progress
from fourply.cli.reports.check import show_report
from fourply.search.limits import checked_seconds
from fourply.support.files import read_bytes


def command(
    file: Annotated[
        str, Argument(metavar="FILE.py", help="With eval_fn and create_ab_minimax_player.")
    ],
    case: Annotated[
        str | None, Option("--case", metavar="CASE", help="Try only this case, from a finding.")
    ] = None,
    allow_inner_nodes: Annotated[
        bool,
        Option("--allow-inner-nodes", help="Allow iterative deepening, and ordering by eval_fn."),
    ] = False,
    timeout: Annotated[
        float, Option(metavar="S", help="Seconds for loading, and for each search.")
    ] = 10.0,
    seed: Annotated[int, Option("--seed", metavar="N", help="Choose other test cases.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Test an assignment's search and evaluation, and name their mistakes."""
    from fourply.grading.checker import check

    source, seconds = read_bytes(file), checked_seconds(timeout)
    with progress("Checking"):
        report = check(
            source, file, seed=seed, allow_inner_nodes=allow_inner_nodes, seconds=seconds, case=case
        )
    if as_json:
        say_json(report.to_json())
    else:
        show_report(report, one_case=case is not None)
    if not report.passed:
        raise Exit(1)
