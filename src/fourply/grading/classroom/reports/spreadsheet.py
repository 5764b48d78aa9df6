"""The grades as CSV, one row a student."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from fourply.grading.classroom.grades import Grade
from fourply.render.spreadsheet import csv_text, text_cell

AnyGrade = TypeVar("AnyGrade", bound=Grade)
Measures = Mapping[str, float | str | None]  # by their headings. No text here is a user's.


def grades_csv(
    pages: Mapping[str, AnyGrade],
    parts: Sequence[str],
    out_of: float,
    measures: Callable[[AnyGrade], Measures],
    to_review: Mapping[str, list[str]],
) -> str:
    """Each grade, and any reason to look at it, is under the path of its feedback."""
    headings = (
        *("student", "id", "email", "total", "out_of", *parts),
        *(heading for grade in islice(pages.values(), 1) for heading in measures(grade)),
        *("late", "notes", "feedback", "review"),
    )

    def row(path: str, grade: AnyGrade) -> tuple[object, ...]:
        submission, points = grade.submission, {mark.part: mark.points for mark in grade.marks}
        name, number, email = submission.student
        return (
            *(text_cell(name), _id_cell(number), text_cell(email)),
            *map(_number_cell, (grade.total, out_of, *map(points.get, parts))),
            *(m if isinstance(m, str) else _number_cell(m) for m in measures(grade).values()),
            "late" if submission.late else "",
            text_cell(submission.problem or " ".join(submission.notes)),
            path,
            text_cell(" | ".join(to_review.get(path, ()))),
        )

    return csv_text(headings, (row(path, grade) for path, grade in pages.items()))


def _id_cell(text: str) -> str:
    """An ID that survives being read as a number stays bare, for a learning system to match."""
    return text if re.fullmatch(r"[1-9][0-9]{0,10}", text) else text_cell(text)


def _number_cell(number: float | None) -> float | str:
    if number is None:
        return ""
    return int(number) if number == int(number) else round(number, 2)
