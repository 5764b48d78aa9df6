"""Grading a class: assessing whatever the grades folder lacks, and then giving points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from fourply.grading.classroom.assessment import Assess, Assessment, fingerprint
from fourply.grading.classroom.grades import Grade, grade_of
from fourply.grading.classroom.grades_folder import GradesFolder
from fourply.grading.classroom.resuming import ResumedRun
from fourply.grading.classroom.rubric import Rubric
from fourply.submissions.programs import Submission
from fourply.support.executor import Advance, Executor


class ClassRun(ResumedRun[Submission, Assessment]):
    def __init__(
        self,
        submissions: Sequence[Submission],
        rubric: Rubric,
        seed: int,
        folder: GradesFolder,
        *,
        afresh: bool = False,
    ) -> None:
        self._rubric, self._seed = rubric, seed
        self._keyed = [(fingerprint(each, rubric, seed), each) for each in submissions]
        files = {key: each for key, each in self._keyed if not each.problem}
        super().__init__(files, Assessment, folder, afresh=afresh)

    def grade(self, executor: Executor, advance: Advance = lambda _: None) -> list[Grade]:
        if self.pending:
            self._assess_pending(Assess(self._rubric, self._seed), executor, advance)
        return [self._grade(key, submission) for key, submission in self._keyed]

    def _grade(self, key: str, submission: Submission) -> Grade:
        result = None if submission.problem else self._results[key]
        if isinstance(result, str):
            return Grade(replace(submission, problem=result), marks=())
        return grade_of(submission, result, self._rubric)
