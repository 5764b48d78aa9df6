"""What grading writes: a spreadsheet, a page for each student, and a summary of the class."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic

from fourply.grading.classroom.grades import Grade, parts_of
from fourply.grading.classroom.reports.feedback import feedback_page, feedback_text
from fourply.grading.classroom.reports.review import reasons_by_page, reviews_of
from fourply.grading.classroom.reports.spreadsheet import AnyGrade, Measures, grades_csv
from fourply.grading.classroom.reports.summary import summary_page
from fourply.grading.classroom.rubric import Rubric
from fourply.grading.gradebook.feedback_zip import Feedback, feedback_zip, is_taken_back
from fourply.grading.gradebook.filling import Filling
from fourply.grading.gradebook.matching import Author
from fourply.submissions.owners import Student
from fourply.submissions.programs import Submission

SPREADSHEET, SUMMARY, FEEDBACK = "grades.csv", "summary.html", "feedback"
FEEDBACK_ZIP = "feedback.zip"

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows has no files with these names
_LONGEST_STEM = 50  # characters, of up to 4 bytes each


class ClassReports(ABC, Generic[AnyGrade]):
    """All that there is to say of a graded class, whatever it handed in."""

    def __init__(
        self,
        grades: Sequence[AnyGrade],
        parts: Sequence[str],
        out_of: float,
        filling: Filling | None,
    ) -> None:
        self.parts, self.out_of = parts, out_of
        submissions = [grade.submission for grade in grades]
        self.pages = dict(zip(feedback_paths(submissions), grades, strict=True))
        self.has_zip = FEEDBACK_ZIP in report_paths(submissions, filling)
        # A file that could not be read has shown nothing, so whether that is a 0 is left open.
        totals = [None if grade.submission.problem else grade.total for grade in grades]
        self.gradebook = filling.filled(totals, out_of) if filling else None
        self.reviews = reviews_of(self.pages, self.gradebook)

    def files(self) -> dict[str, str | bytes]:
        """Each report, by its path in the output folder."""
        feedback = {path: self._feedback(grade) for path, grade in self.pages.items()}
        reasons = reasons_by_page(self.reviews)
        files: dict[str, str | bytes] = {
            SPREADSHEET: grades_csv(self.pages, self.parts, self.out_of, self._measures, reasons),
            **self._overviews(),
            **{path: each.page for path, each in feedback.items()},
        }
        if self.gradebook:
            files[self.gradebook.name] = self.gradebook.content
        if self.has_zip:
            authors = (author_of(grade.submission) for grade in self.pages.values())
            files[FEEDBACK_ZIP] = feedback_zip(zip(authors, feedback.values(), strict=True))
        return files

    @abstractmethod
    def _feedback(self, grade: AnyGrade) -> Feedback: ...

    @abstractmethod
    def _measures(self, grade: AnyGrade) -> Measures:
        """The spreadsheet's columns that belong to this kind of assignment."""

    @abstractmethod
    def _overviews(self) -> dict[str, str]:
        """The pages for the instructor."""


class Reports(ClassReports[Grade]):
    """Of a class of programs."""

    def __init__(
        self,
        grades: Sequence[Grade],
        rubric: Rubric,
        filling: Filling | None = None,
        alike: Sequence[Sequence[Student]] = (),
    ) -> None:
        super().__init__(grades, [name for name, _ in parts_of(rubric)], rubric.points, filling)
        self.rubric, self.alike = rubric, alike

    def _feedback(self, grade: Grade) -> Feedback:
        return Feedback(feedback_page(grade, self.rubric), feedback_text(grade, self.rubric))

    def _measures(self, grade: Grade) -> Measures:
        return {
            "accuracy_percent": grade.strength.accuracy,
            "games_percent": grade.strength.score,
            "findings": " ".join(grade.codes),
        }

    def _overviews(self) -> dict[str, str]:
        page = summary_page(self.pages, self.rubric, self.reviews, self.gradebook, self.alike)
        return {SUMMARY: page}


def author_of(submission: Submission) -> Author:
    return Author(submission.student, submission.origin)


def report_paths(submissions: Sequence[Submission], filling: Filling | None) -> list[str]:
    """What `Reports.files` will write, known before any grading."""
    paths = [SPREADSHEET, SUMMARY, *feedback_paths(submissions)]
    if any(is_taken_back(author_of(submission)) for submission in submissions):
        paths.append(FEEDBACK_ZIP)
    return [*paths, filling.name] if filling else paths


def feedback_paths(submissions: Iterable[Submission]) -> list[str]:
    """A different path for each student, which any file system takes."""
    paths: dict[str, None] = {}
    for submission in submissions:
        stem, number = _stem(submission.student), 1
        path = f"{FEEDBACK}/{stem}.html"
        while path in paths:
            number += 1
            path = f"{FEEDBACK}/{stem}-{number}.html"
        paths[path] = None
    return list(paths)


def _stem(student: Student) -> str:
    words = re.findall(r"\w+", f"{student.name[:_LONGEST_STEM]} {student.id}".casefold())
    stem = "-".join(words)[: _LONGEST_STEM + 10] or "student"
    return f"{stem}-" if _DEVICE.fullmatch(stem) else stem
