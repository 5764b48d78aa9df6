"""Running a submission's search once, and setting a correct search beside it."""

from __future__ import annotations

from contextlib import closing
from typing import NamedTuple

from fourply.grading.checks.cases import Case
from fourply.grading.checks.running.failures import FUNCTIONS, finding_for, missing_function
from fourply.grading.checks.running.runner import Runner
from fourply.grading.checks.search.beside.companion import Companion
from fourply.grading.checks.search.beside.partings import Parting, first_parting
from fourply.grading.checks.search.beside.recording import Recording, own_values, record
from fourply.grading.conventions import Conventions
from fourply.grading.findings import Code, Part
from fourply.support.errors import InputError


class Comparison(NamedTuple):
    recording: Recording
    companion: Companion
    parting: Parting | None
    has_own_values: bool  # the leaves have those of the submission's evaluation


def compare(
    runner: Runner, case: Case, conventions: Conventions, *, is_chosen: bool, about: Code | None
) -> Comparison:
    """A case that `is_chosen` by a person, and not by the checker, gets the submission's own
    values if it can, and may evaluate inner nodes. `about` is the finding that it should show."""
    with closing(runner):
        _require_search(runner)
        values = own_values(runner, case) if is_chosen and not conventions.own_win_values else None
        recording = record(runner, case, conventions, values)
    parting, companion = first_parting(recording, is_chosen or conventions.allow_inner_nodes, about)
    return Comparison(recording, companion, parting, values is not None)


def _require_search(runner: Runner) -> None:
    if failure := runner.load():
        finding = finding_for(failure, None)
    elif FUNCTIONS[Part.SEARCH] not in runner.functions:
        finding = missing_function(Part.SEARCH, runner.name, runner.functions)
    else:
        return
    raise InputError(f"There is no search to show. {finding.message}\n{finding.cause}")
