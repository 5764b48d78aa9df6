"""All that is found out by running one submission. No points are involved yet."""

from __future__ import annotations

import hashlib
from dataclasses import asdict, astuple, dataclass
from typing import Any

from fourply.grading.checker import check
from fourply.grading.classroom.rubric import Rubric
from fourply.grading.classroom.strength import Strength, StrengthTest
from fourply.grading.findings import Code, Part, Report
from fourply.players.wrapping import with_win_values
from fourply.submissions.programs import Submission
from fourply.support.identity import source_digest

# An evaluation with one of these has no play of its own to measure.
_UNPLAYABLE = {Code.LOAD_ERROR, Code.MISSING_FUNCTION, Code.TIMEOUT, Code.USES_LIBRARY_SEARCH}


@dataclass(frozen=True)
class Assessment:
    report: Report
    strength: Strength

    def to_json(self) -> dict[str, Any]:
        return {"report": self.report.to_json(), "strength": asdict(self.strength)}


class Assess:
    """A task for any executor: it takes a submission and gives its `Assessment`."""

    def __init__(self, rubric: Rubric, seed: int) -> None:
        self._seed, self._rubric = seed, rubric
        self._test = StrengthTest.drawn(rubric.strength, seed)

    def __call__(self, submission: Submission) -> Assessment:
        bundle, rubric = submission.bundle, self._rubric
        conventions = rubric.conventions
        report = check(bundle, seed=self._seed, conventions=conventions, adapter=rubric.adapter)
        if any(finding.code in _UNPLAYABLE for finding in report.against(Part.EVALUATION)):
            return Assessment(report, Strength())
        bundle = rubric.playable(bundle)
        if conventions.own_win_values:
            bundle = with_win_values(bundle)
        return Assessment(report, self._test.measure(bundle))


def fingerprint(submission: Submission, rubric: Rubric, seed: int) -> str:
    """Changes whenever the assessment might. Points and deductions do not come into it."""
    settings = source_digest(), seed, rubric.conventions, rubric.adapter, astuple(rubric.strength)
    bundle = submission.bundle
    content = ascii((settings, bundle.name, bundle.source, bundle.files))
    return hashlib.sha256(content.encode()).hexdigest()
