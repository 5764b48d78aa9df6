"""What grading writes: a spreadsheet, a page for each student, and a summary of the class."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from fourply.grading.classroom.grades import Grade
from fourply.grading.classroom.reports.feedback import feedback_page
from fourply.grading.classroom.reports.spreadsheet import grades_csv
from fourply.grading.classroom.reports.summary import summary_page
from fourply.grading.classroom.rubric import Rubric
from fourply.submissions.owners import Student
from fourply.submissions.programs import Submission

SPREADSHEET, SUMMARY, FEEDBACK = "grades.csv", "summary.html", "feedback"

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows has no files with these names
_LONGEST_STEM = 50  # characters, of up to 4 bytes each


def report_files(grades: Sequence[Grade], rubric: Rubric) -> dict[str, str]:
    """Each report, by its path in the output folder."""
    pages = dict(zip(feedback_paths(grade.submission for grade in grades), grades, strict=True))
    return {
        SPREADSHEET: grades_csv(pages, rubric),
        SUMMARY: summary_page(pages, rubric),
        **{path: feedback_page(grade, rubric) for path, grade in pages.items()},
    }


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
