"""The one list of everything that needs a person's eye before the marks are posted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fourply.grading.classroom.grades import Grade
from fourply.grading.gradebook.filling import Filled
from fourply.submissions.owners import Student


class Review(NamedTuple):
    student: Student
    kind: str
    reason: str
    page: str | None  # the path of their feedback, if they handed something in


def reviews_of(pages: Mapping[str, Grade], filled: Filled | None) -> list[Review]:
    """In the order of the students, and then the gradebook's rows that nobody's work fits."""
    remarks, absent = (filled.remarks, filled.absent) if filled else ([], [])
    reviews = []
    for number, (path, grade) in enumerate(pages.items()):
        about_row = [(each.kind, each.reason) for each in remarks if each.author == number]
        doubts = (("grading", text) for text in _doubts(grade))
        for kind, reason in (*doubts, *grade.flags, *about_row):
            reviews.append(Review(grade.submission.student, kind, reason, path))
    for person in absent:
        reason = f"Gradebook row {person.row.number} is left blank, as no submission matches it."
        reviews.append(Review(Student(person.name, person.id), "no-submission", reason, None))
    return reviews


def reasons_by_page(reviews: list[Review]) -> dict[str, list[str]]:
    reasons: dict[str, list[str]] = {}
    for review in reviews:
        if review.page:
            reasons.setdefault(review.page, []).append(review.reason)
    return reasons


def _doubts(grade: Grade) -> Iterator[str]:
    submission = grade.submission
    # A traceback is on the student's page, and would bury the list.
    reasons = [submission.problem] if submission.problem else grade.to_review
    yield from (reason.partition("\n")[0] for reason in reasons)
    if submission.guessed:
        yield " ".join(submission.notes)
