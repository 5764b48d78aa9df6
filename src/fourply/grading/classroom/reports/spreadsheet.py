"""The grades as CSV, one row a student."""

from __future__ import annotations

import re
from collections.abc import Mapping

from fourply.grading.classroom.grades import Grade, parts_of
from fourply.grading.classroom.rubric import Rubric
from fourply.render.spreadsheet import csv_text, text_cell


def grades_csv(
    pages: Mapping[str, Grade], rubric: Rubric, to_review: Mapping[str, list[str]]
) -> str:
    """Each grade, and any reason to look at it, is under the path of its feedback."""
    parts = [name for name, _ in parts_of(rubric)]
    headings = (
        *("student", "id", "email", "total", "out_of", *parts, "accuracy_percent"),
        *("games_percent", "findings", "late", "notes", "feedback", "review"),
    )

    def row(path: str, grade: Grade) -> tuple[object, ...]:
        submission, points = grade.submission, {mark.part: mark.points for mark in grade.marks}
        name, number, email = submission.student
        return (
            *(text_cell(name), _id_cell(number), text_cell(email)),
            *map(_number_cell, (grade.total, rubric.points, *map(points.get, parts))),
            *map(_number_cell, (grade.strength.accuracy, grade.strength.score)),
            " ".join(grade.codes),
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
