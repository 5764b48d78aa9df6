"""The marks that a person gave to the written answers, as the page of answers saves them."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from fourply.grading.gradebook.exports import number_in, sheets_of
from fourply.grading.gradebook.sheet import Row
from fourply.grading.worksheet.settings import WrittenQuestion
from fourply.support.errors import InputError
from fourply.support.files import PathLike

WRITTEN_FILE = "written-marks.csv"
KEY = "answers_key"  # no question's id has an underscore


class WrittenMarks(NamedTuple):
    """By `answers_key`, and then by question."""

    points: Mapping[str, Mapping[str, float]]

    def unused(self, keys: Collection[str]) -> int:
        return sum(bool(marks) and key not in keys for key, marks in self.points.items())


def answers_key(student: Sequence[str], answers: Mapping[str, str]) -> str:
    """It changes with the answers, so a mark never passes to words that nobody has read."""
    content = ascii((tuple(student), sorted(answers.items())))
    return f"key-{hashlib.sha256(content.encode()).hexdigest()[:12]}"


def read_written(path: PathLike, questions: Sequence[WrittenQuestion]) -> WrittenMarks:
    for sheet in sheets_of(path):
        for top, row in enumerate(sheet.rows):
            headings = [text.strip().lower() for text in row.texts]
            if KEY in headings:
                return _marks(path, headings, sheet.rows[top + 1 :], questions)
    raise InputError(
        f"{path} has no column called {KEY}. Name the {WRITTEN_FILE} that answers.html saves."
    )


def _marks(
    path: PathLike, headings: list[str], rows: Sequence[Row], questions: Sequence[WrittenQuestion]
) -> WrittenMarks:
    points: dict[str, dict[str, float]] = {}
    for question in (question for question in questions if question.points):
        if question.id not in headings:
            raise InputError(
                f"{path} has no column for the question {question.id!r}. Add one, or save the "
                "marks again from answers.html."
            )
        for row in rows:
            if not (text := row.text(headings.index(question.id)).strip()):
                continue
            place, mark = f"{path}, row {row.number}", number_in(text)
            if mark is None or not 0 <= mark <= question.points:
                raise InputError(
                    f"{place}: the mark for {question.id!r} must be from 0 to "
                    f"{question.points:g}, not {text!r}."
                )
            marks = points.setdefault(row.text(headings.index(KEY)).strip(), {})
            if marks.setdefault(question.id, mark) != mark:
                raise InputError(f"{place}: an earlier row marks the same answers. Keep one.")
    return WrittenMarks(points)
