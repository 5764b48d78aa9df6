"""Marking a class of worksheets."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from fourply.formats.moves import move_string
from fourply.grading.classroom.grades import Flag, Grade, Mark
from fourply.grading.classroom.grades_folder import GradesFolder
from fourply.grading.classroom.resuming import ResumedRun
from fourply.grading.worksheet.collecting import WorksheetSubmission
from fourply.grading.worksheet.evidence import Evidence, evidence_key, evidence_of
from fourply.grading.worksheet.flags import class_flags
from fourply.grading.worksheet.hand_in import HandIn
from fourply.grading.worksheet.marks import WRITTEN, played_marks, tree_marks, worth_of
from fourply.grading.worksheet.settings import SETTINGS_FILE, Worksheet
from fourply.grading.worksheet.tree import OwnTree, tree_for
from fourply.grading.worksheet.written import WrittenMarks, answers_key
from fourply.render.words import count_text
from fourply.support.errors import InputError
from fourply.support.executor import Advance, Executor
from fourply.support.text import name_words, shortened

_log = logging.getLogger(__name__)

_MOST_REASONS = 3
_LONGEST_ANSWER = 20_000


@dataclass(frozen=True)
class WorksheetGrade(Grade):
    tree: OwnTree | None = None
    evidence: Evidence | None = None
    answers: Mapping[str, str] = field(default_factory=dict)  # those that are not blank
    written: Mapping[str, float] = field(default_factory=dict)  # the marks for them so far
    unmarked: int = 0

    @property
    def key(self) -> str:
        return answers_key(self.submission.student, self.answers)

    @property
    def percentage(self) -> float | None:
        """What the weights scored."""
        return self.evidence.tuned.percentage if self.evidence and self.evidence.tuned else None

    @property
    def so_far(self) -> float | None:
        return super().total

    @property
    def total(self) -> float | None:
        """There is none until a person has marked every written answer."""
        return None if self.unmarked else self.so_far


class WorksheetRun(ResumedRun[HandIn, Evidence]):
    def __init__(
        self,
        submissions: Sequence[WorksheetSubmission],
        worksheet: Worksheet,
        folder: GradesFolder,
        *,
        afresh: bool = False,
    ) -> None:
        self._submissions, self._worksheet = submissions, worksheet
        self._keys = [
            evidence_key(worksheet.tuning, each.hand_in) if each.hand_in else ""
            for each in submissions
        ]
        files = {k: s.hand_in for k, s in zip(self._keys, submissions, strict=True) if s.hand_in}
        super().__init__(files, Evidence, folder, afresh=afresh)

    def grade(
        self, executor: Executor, written: WrittenMarks, advance: Advance = lambda _: None
    ) -> list[WorksheetGrade]:
        self._assess_pending(partial(evidence_of, self._worksheet.tuning), executor, advance)
        flags = class_flags(self._submissions)
        grades = [
            _grade(submission, self._results.get(key, ""), self._worksheet, written, raised)
            for submission, key, raised in zip(self._submissions, self._keys, flags, strict=True)
        ]
        if unused := written.unused({grade.key for grade in grades}):
            rows = count_text(unused, "row")
            _log.warning("Left out %s of written marks, whose answers have changed or gone.", rows)
        return grades


def require_same_edition(submissions: Sequence[WorksheetSubmission], worksheet: Worksheet) -> None:
    """With the wrong settings, every student's tree would be marked against another position."""
    editions = {each.hand_in.edition for each in submissions if each.hand_in} - {""}
    if editions and worksheet.edition not in editions:
        raise InputError(
            f"These worksheets are of edition {shortened(min(editions), 50)!r}, and the settings "
            f"are of edition {worksheet.edition!r}. Pass the {SETTINGS_FILE} that you handed out "
            "with --rubric."
        )


def _grade(
    submission: WorksheetSubmission,
    evidence: Evidence | str,
    worksheet: Worksheet,
    written: WrittenMarks,
    flags: Sequence[Flag],
) -> WorksheetGrade:
    if not (hand_in := submission.hand_in):
        return WorksheetGrade(submission, ())
    if isinstance(evidence, str):
        return WorksheetGrade(replace(submission, problem=evidence), ())
    tree = tree_for(hand_in.name, worksheet) if name_words(hand_in.name) else None
    answers = {
        question.id: shortened(text, _LONGEST_ANSWER)
        for question in worksheet.questions
        if (text := hand_in.answers.get(question.id, "").strip())
    }
    given = written.points.get(answers_key(submission.student, answers), {})
    unmarked = sum(q.id in answers and q.id not in given for q in worksheet.questions if q.points)
    marks = (
        *tree_marks(hand_in.tree, tree, worksheet.tree),
        *played_marks(evidence, worksheet),
        _written_mark(worksheet, answers, given),
    )
    return WorksheetGrade(
        submission,
        tuple(mark for mark in marks if mark.part in worth_of(worksheet)),
        tree=tree,
        evidence=evidence,
        flags=(*_own_flags(hand_in, tree, evidence, worksheet), *flags),
        answers=answers,
        written=given,
        unmarked=unmarked,
    )


def _written_mark(
    worksheet: Worksheet, answers: Mapping[str, str], given: Mapping[str, float]
) -> Mark:
    def state(id: str, points: float) -> str:
        if id in given:
            return f"{given[id]:g} of {points:g}"
        return "not marked yet" if id in answers else "blank"

    reason = " ".join(
        f"Question {number}: {state(question.id, question.points)}."
        for number, question in enumerate(worksheet.questions, 1)
        if question.points
    )
    return Mark(WRITTEN, round(sum(given.values()), 2), worksheet.written_points, reason)


def _own_flags(
    hand_in: HandIn, tree: OwnTree | None, evidence: Evidence, worksheet: Worksheet
) -> Iterator[Flag]:
    if untrue := evidence.untrue:
        more = len(untrue) - _MOST_REASONS
        rest = [f"And {count_text(more, 'more entry', 'more entries')}."] if more > 0 else []
        yield Flag(
            "edited-log", " ".join(("The log does not replay.", *untrue[:_MOST_REASONS], *rest))
        )
    if hand_in.edition not in ("", worksheet.edition):
        edition = shortened(hand_in.edition, 50)
        yield Flag("other-position", f"It is of edition {edition!r}, which sets other positions.")
    elif tree and hand_in.tree.moves not in ("", own := move_string(tree.board)):
        reason = f"The tree is of {hand_in.tree.moves[:50]}, but the name gives {own}."
        yield Flag("other-position", reason)
