"""The class at a glance, for the instructor: its commonest bugs, and everyone's grade."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import median

from fourply.grading.cards import Card, card_of
from fourply.grading.classroom.grades import Grade, commonest_bugs, parts_of
from fourply.grading.classroom.reports.review import Review, reasons_by_page
from fourply.grading.classroom.rubric import Rubric
from fourply.grading.findings import Code
from fourply.grading.gradebook.filling import Filled
from fourply.render.page import filled
from fourply.submissions.owners import Student

_BANDS = 10

Pages = Mapping[str, Grade]  # each grade, under the path of its feedback


def summary_page(
    pages: Pages,
    rubric: Rubric,
    reviews: list[Review],
    filled_book: Filled | None,
    alike: Sequence[Sequence[Student]],
) -> str:
    totals = [grade.total for grade in pages.values() if grade.total is not None]
    bands = [0] * _BANDS
    for total in totals if rubric.points else ():
        bands[min(_BANDS - 1, int(_BANDS * total / rubric.points))] += 1
    paths = {grade.submission.student: path for path, grade in pages.items()}
    return filled(
        "grading/classroom/reports/summary.html",
        pages=pages,
        rubric=rubric,
        parts=[name for name, _ in parts_of(rubric)],
        passed=sum(not (grade.findings or grade.submission.problem) for grade in pages.values()),
        median=median(totals) if totals else None,
        bugs=[_bug(code, pages) for code, _ in commonest_bugs(pages.values())],
        bands=bands,
        to_review=reasons_by_page(reviews),
        absent=[review.student for review in reviews if not review.page],
        gradebook=filled_book,
        alike=[[paths[student] for student in students] for students in alike],
    )


def _bug(code: Code, pages: Pages) -> tuple[Card, Pages]:
    """Its smallest example, and who has it."""
    having = {path: grade for path, grade in pages.items() if code in grade.codes}
    findings = (f for grade in having.values() for f in grade.findings if f.code is code)
    smallest = min(findings, key=lambda finding: (len(finding.moves or ""), finding.depth or 0))
    return card_of(smallest), having
