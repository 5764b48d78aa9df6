"""What grading writes: a spreadsheet, a page for each student, and a summary of the class."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from fourply.grading.classroom.grades import Grade
from fourply.grading.classroom.reports.feedback import feedback_page, feedback_text
from fourply.grading.classroom.reports.review import reasons_by_page, reviews_of
from fourply.grading.classroom.reports.spreadsheet import grades_csv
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


class Reports:
    """All that there is to say of a graded class."""

    def __init__(
        self,
        grades: Sequence[Grade],
        rubric: Rubric,
        filling: Filling | None = None,
        alike: Sequence[Sequence[Student]] = (),
    ) -> None:
        self.rubric, self.alike = rubric, alike
        submissions = [grade.submission for grade in grades]
        self.pages = dict(zip(feedback_paths(submissions), grades, strict=True))
        self.has_zip = FEEDBACK_ZIP in report_paths(submissions, filling)
        # A file that could not be read has shown nothing, so whether that is a 0 is left open.
        totals = [None if grade.submission.problem else grade.total for grade in grades]
        self.gradebook = filling.filled(totals, rubric.points) if filling else None
        self.reviews = reviews_of(self.pages, self.gradebook)

    def files(self) -> dict[str, str | bytes]:
        """Each report, by its path in the output folder."""
        pages, rubric = self.pages, self.rubric
        feedback = {path: feedback_page(grade, rubric) for path, grade in pages.items()}
        files: dict[str, str | bytes] = {
            SPREADSHEET: grades_csv(pages, rubric, reasons_by_page(self.reviews)),
            SUMMARY: summary_page(pages, rubric, self.reviews, self.gradebook, self.alike),
            **feedback,
        }
        if self.gradebook:
            files[self.gradebook.name] = self.gradebook.content
        if self.has_zip:
            files[FEEDBACK_ZIP] = feedback_zip(
                (
                    author_of(grade.submission),
                    Feedback(feedback[path], feedback_text(grade, rubric)),
                )
                for path, grade in pages.items()
            )
        return files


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
