"""The points that a rubric gives for an assessment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fourply.grading.classroom.assessment import Assessment
from fourply.grading.classroom.deductions import deduction
from fourply.grading.classroom.rubric import Rubric, Scale
from fourply.grading.classroom.strength import Strength
from fourply.grading.findings import Advice, Code, Finding, Part
from fourply.render.words import count_text
from fourply.submissions.programs import Submission

ACCURACY, GAMES = "accuracy", "games"

# These say that something is wrong, and not what, so the work may deserve more than its mark.
_UNEXPLAINED = {
    Code.LOAD_ERROR,
    Code.MISSING_FUNCTION,
    Code.CRASH,
    Code.TIMEOUT,
    Code.WRONG_MOVE,
    Code.IGNORES_EVAL_FN,
}


class Mark(NamedTuple):
    part: str  # a `Part`, ACCURACY or GAMES
    points: float
    out_of: float
    reason: str
    findings: tuple[Finding, ...] = ()


class Flag(NamedTuple):
    """A doubt about the work's honesty, for the instructor alone."""

    kind: str
    reason: str


@dataclass(frozen=True)
class Grade:
    submission: Submission
    marks: tuple[Mark, ...]  # none at all if Fourply itself failed on the submission
    findings: tuple[Finding, ...] = ()
    advice: tuple[Advice, ...] = ()
    strength: Strength = field(default_factory=Strength)
    flags: tuple[Flag, ...] = ()

    @property
    def total(self) -> float | None:
        return round(sum(mark.points for mark in self.marks), 2) if self.marks else None

    @property
    def codes(self) -> tuple[Code, ...]:
        return tuple(dict.fromkeys(finding.code for finding in self.findings))

    @property
    def to_review(self) -> tuple[str, ...]:
        """Why a person should look at this grade before it is posted, if anyone should."""
        if not self.marks:
            return ("Fourply failed on this submission, so it has no marks.",)
        doubts = [self.submission.problem] if self.submission.problem else []
        for finding in self.findings:
            if finding.unshown:
                unshown = ", ".join(finding.unshown)
                doubts.append(f"{finding.code}: {finding.message} Not ruled out: {unshown}.")
            elif finding.code in _UNEXPLAINED:
                doubts.append(f"{finding.code}: {finding.message}")
        if self.strength.cut_short or self.strength.trouble:
            extent = "only in part" if self.strength.cut_short else "with moves missing"
            doubts.append(f"Strength was measured {extent}. {self.strength.trouble}".strip())
        return tuple(doubts)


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
    percentage, reason = deduction(part, findings, worth.deductions)
    points = worth.points * (100 - percentage) / 100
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
        return Mark(part, 0, scale.points, "Not measured. Fix the evaluation first.")
    reason = (
        f"{percentage:.1f}% {subject}. Points start at {scale.zero_at:g}% and are full at "
        f"{scale.full_at:g}%."
    )
    return Mark(part, round(scale.award(percentage), 2), scale.points, reason)
