"""The points that a rubric gives for an assessment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fourply.grading.classroom.assessment import Assessment
from fourply.grading.classroom.rubric import Rubric, Scale
from fourply.grading.classroom.strength import Strength
from fourply.grading.findings import Advice, Code, Finding, Part
from fourply.render.words import count_text
from fourply.submissions.programs import Submission

ACCURACY, GAMES = "accuracy", "games"


class Mark(NamedTuple):
    part: str  # a `Part`, ACCURACY or GAMES
    points: float
    out_of: float
    reason: str
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class Grade:
    submission: Submission
    marks: tuple[Mark, ...]  # none at all if Fourply itself failed on the submission
    findings: tuple[Finding, ...] = ()
    advice: tuple[Advice, ...] = ()
    strength: Strength = field(default_factory=Strength)

    @property
    def total(self) -> float | None:
        return round(sum(mark.points for mark in self.marks), 2) if self.marks else None

    @property
    def codes(self) -> tuple[Code, ...]:
        return tuple(dict.fromkeys(finding.code for finding in self.findings))


def grade_of(submission: Submission, assessment: Assessment | None, rubric: Rubric) -> Grade:
    """There is no assessment when the submission has a `problem`."""
    if assessment is None:
        zeros = (Mark(part, 0, points, "Nothing to grade.") for part, points in parts_of(rubric))
        return Grade(submission, tuple(zeros))
    report, strength = assessment.report, assessment.strength
    checked = (_checked_mark(part, report.against(part), rubric) for part in Part)
    marks = (*checked, *_strength_marks(strength, rubric))
    return Grade(submission, marks, report.findings, report.advice, strength)


def parts_of(rubric: Rubric) -> list[tuple[str, float]]:
    """The name and worth of each mark in a grade."""
    scales = (ACCURACY, rubric.accuracy.points), (GAMES, rubric.games.points)
    checked = ((part.value, rubric.checked[part].points) for part in Part)
    return [*checked, *((name, points) for name, points in scales if points)]


def commonest_bugs(grades: Iterable[Grade]) -> list[tuple[Code, int]]:
    """Each code with the number of students who have it, the commonest first."""
    counts = Counter(code for grade in grades for code in grade.codes)
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def _checked_mark(part: Part, findings: tuple[Finding, ...], rubric: Rubric) -> Mark:
    worth = rubric.checked[part]
    costs = {finding.code: worth.deductions[finding.code] for finding in findings}
    points = worth.points * max(0, 100 - sum(costs.values())) / 100
    listed = ", ".join(f"{code} costs {cost:g}%" for code, cost in costs.items())
    reason = f"{listed}." if costs else "It passed every check."
    return Mark(part.value, round(points, 2), worth.points, reason, findings)


def _strength_marks(strength: Strength, rubric: Rubric) -> Iterator[Mark]:
    if rubric.accuracy.points:
        subject = f"of {count_text(strength.positions, 'position')} kept their outcome"
        yield _scaled_mark(ACCURACY, rubric.accuracy, strength.accuracy, subject)
    if rubric.games.points:
        subject = f"scored in {count_text(sum(r.games for r in strength.records), 'game')}"
        yield _scaled_mark(GAMES, rubric.games, strength.score, subject)


def _scaled_mark(part: str, scale: Scale, percentage: float | None, subject: str) -> Mark:
    if percentage is None:
        return Mark(part, 0, scale.points, "Not measured. Fix eval_fn first.")
    reason = (
        f"{percentage:.1f}% {subject}. Points start at {scale.zero_at:g}% and are full at "
        f"{scale.full_at:g}%."
    )
    return Mark(part, round(scale.award(percentage), 2), scale.points, reason)
