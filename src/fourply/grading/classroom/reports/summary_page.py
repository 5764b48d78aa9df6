"""The class at a glance, for the instructor: its commonest bugs, and everyone's grade."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import median
from urllib.parse import quote

from fourply.grading.classroom.grades import Grade, commonest_bugs, parts_of
from fourply.grading.classroom.reports.pieces import STYLE, bar, finding_card, table
from fourply.grading.classroom.rubric import Rubric
from fourply.grading.findings import Code
from fourply.render.page import Html, page, tag
from fourply.render.words import count_text

_BANDS = 10

Pages = Mapping[str, Grade]  # each grade, under the path of its feedback


def summary_page(pages: Pages, rubric: Rubric) -> str:
    totals = [grade.total for grade in pages.values() if grade.total is not None]
    clean = sum(not (grade.findings or grade.submission.problem) for grade in pages.values())
    facts = f"{count_text(len(pages), 'student')}, of whom {clean:,} passed every check."
    if totals:
        facts += f" The median is {round(median(totals), 1):g} of {rubric.points:g}."
    header = tag("header", tag("div", tag("h1", rubric.title), tag("p", facts, class_="muted")))
    body = *_bugs(pages), *_spread(totals, rubric), *_problems(pages), *_students(pages, rubric)
    return page(f"Summary: {rubric.title}", header, tag("main", *body), style=STYLE)


def _bugs(pages: Pages) -> Iterator[Html]:
    yield tag("h2", "Commonest bugs")
    bugs = commonest_bugs(pages.values())
    hint = "Open one for the smallest example, and who has it." if bugs else "None were found."
    yield tag("p", hint, class_="muted")
    for code, count in bugs:
        share = f"{count:,} ({count / len(pages):.0%})"
        heading = tag("summary", tag("code", code), tag("span", share), bar(count, len(pages)))
        yield tag("details", heading, *_bug(code, pages), class_="bug")


def _bug(code: Code, pages: Pages) -> tuple[Html, Html]:
    having = {path: grade for path, grade in pages.items() if code in grade.codes}
    findings = (f for grade in having.values() for f in grade.findings if f.code is code)
    smallest = min(findings, key=lambda finding: (len(finding.moves or ""), finding.depth or 0))
    names = (_link(path, grade) for path, grade in having.items())
    return finding_card(smallest), tag("p", *names, class_="names")


def _spread(totals: list[float], rubric: Rubric) -> Iterator[Html]:
    if not (totals and rubric.points):
        return
    bands = Counter(min(_BANDS - 1, int(_BANDS * total / rubric.points)) for total in totals)

    def column(band: int) -> Html:
        block = tag("div", style=f"height: {6 * bands[band] / max(bands.values()):.2f}rem")
        start = tag("span", f"{band * rubric.points / _BANDS:g}+", class_="muted")
        return tag("div", bands[band] or "", block, start)

    yield tag("h2", "Totals")
    yield tag("div", *map(column, range(_BANDS)), class_="spread")


def _problems(pages: Pages) -> Iterator[Html]:
    rows = [
        (_link(path, grade), tag("span", grade.submission.problem, class_="wraps"))
        for path, grade in pages.items()
        if grade.submission.problem
    ]
    if rows:
        yield tag("h2", "Could not be graded")
        yield table(("Student", "Why"), rows)


def _students(pages: Pages, rubric: Rubric) -> Iterator[Html]:
    parts = [name.capitalize() for name, _ in parts_of(rubric)]

    def row(path: str, grade: Grade) -> tuple[object, ...]:
        points = [f"{mark.points:.2f}" for mark in grade.marks] or [""] * len(parts)
        total = "" if grade.total is None else tag("b", f"{grade.total:.2f}")
        return _link(path, grade), total, *points, tag("code", " ".join(grade.codes))

    yield tag("h2", "Students")
    rows = (row(path, grade) for path, grade in pages.items())
    yield table(("Student", "Total", *parts, "Findings"), rows, numeric=range(1, len(parts) + 2))


def _link(path: str, grade: Grade) -> Html:
    return tag("a", grade.submission.student.name, href=quote(path), class_="name")
