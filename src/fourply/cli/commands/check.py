"""`fourply check`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Exit, Option

from fourply.cli import check_options, options
from fourply.cli.json_output import say_json
from fourply.cli.progress import progress
from fourply.cli.reports.check import show_report
from fourply.players.bundle import read_bundle
from fourply.search.limits import checked_seconds


def command(
    file: Annotated[
        str, Argument(metavar="FILE.py", help="With eval_fn and create_ab_minimax_player.")
    ],
    case: Annotated[
        str | None, Option("--case", metavar="CASE", help="Try only this case, from a finding.")
    ] = None,
    adapter: check_options.AdapterFile = None,
    *,
    conventions: check_options.CourseConventions,
    timeout: Annotated[
        float, Option(metavar="S", help="Seconds for loading, and for each search.")
    ] = 10.0,
    seed: Annotated[int, Option("--seed", metavar="N", help="Choose other test cases.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Test an assignment's search and evaluation, and name their mistakes."""
    from fourply.grading.adapting.adapter import read_adapter
    from fourply.grading.checker import check

    bundle, seconds = read_bundle(file, is_confined=True), checked_seconds(timeout)
    through = None if adapter is None else read_adapter(adapter)
    with progress("Checking"):
        report = check(
            bundle, seed=seed, conventions=conventions, seconds=seconds, case=case, adapter=through
        )
    if as_json:
        say_json(report.to_json())
    else:
        show_report(report, one_case=case is not None)
    if not report.passed:
        raise Exit(1)
