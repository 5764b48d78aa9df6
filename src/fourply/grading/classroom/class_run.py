"""Grading a class: assessing whatever the grades folder lacks, and then giving points."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import replace
from functools import partial

from fourply.grading.adapting.errors import AdapterError
from fourply.grading.classroom.assessment import Assess, Assessment, fingerprint
from fourply.grading.classroom.grades import Grade, grade_of
from fourply.grading.classroom.grades_folder import GradesFolder
from fourply.grading.classroom.rubric import Rubric
from fourply.submissions.programs import Submission
from fourply.support.errors import FourplyError
from fourply.support.executor import Advance, Executor


class ClassRun:
    """Files that are the same, such as a group's, are assessed once."""

    def __init__(
        self,
        submissions: Sequence[Submission],
        rubric: Rubric,
        seed: int,
        folder: GradesFolder,
        *,
        afresh: bool = False,
    ) -> None:
        self._rubric, self._seed, self._folder = rubric, seed, folder
        self._keyed = [(fingerprint(each, rubric, seed), each) for each in submissions]
        files = {key: each for key, each in self._keyed if not each.problem}
        kept = {} if afresh else {key: folder.assessment(key) for key in files}
        self._results: dict[str, Assessment | str] = {
            k: found for k, found in kept.items() if found
        }
        self.resumed = len(self._results)
        self.pending = {key: each for key, each in files.items() if key not in self._results}

    def grade(self, executor: Executor, advance: Advance = lambda _: None) -> list[Grade]:
        if self.pending:
            task = partial(_contained, Assess(self._rubric, self._seed))
            with closing(executor.map(task, self.pending.values())) as results:
                for key, result in zip(self.pending, results, strict=True):
                    self._results[key] = result
                    if isinstance(result, Assessment):
                        self._folder.keep(key, result)
                    advance(1)
        return [self._grade(key, submission) for key, submission in self._keyed]

    def _grade(self, key: str, submission: Submission) -> Grade:
        result = None if submission.problem else self._results[key]
        if isinstance(result, str):
            return Grade(replace(submission, problem=result), marks=())
        return grade_of(submission, result, self._rubric)


def _contained(assess: Assess, submission: Submission) -> Assessment | str:
    """A file that trips up Fourply itself must neither stop the class nor be given a zero."""
    try:
        return assess(submission)
    except AdapterError as error:
        return str(error)
    except (CancelledError, FourplyError, OSError):
        raise  # the machine's trouble, which the next student would meet too
    except Exception as error:
        return f"Fourply failed on this file ({type(error).__name__}). Grade it by hand."
