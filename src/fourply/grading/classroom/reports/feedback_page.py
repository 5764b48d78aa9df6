"""One student's feedback, as a page that stands alone."""

from __future__ import annotations

from collections.abc import Iterator

from fourply.grading.classroom.grades import ACCURACY, GAMES, Grade, Mark
from fourply.grading.classroom.reports.pieces import (
    STYLE,
    bar,
    board_figure,
    card,
    finding_card,
    table,
)
from fourply.grading.classroom.reports.wording import TROUBLE, mistake_text
from fourply.grading.classroom.rubric import Rubric
from fourply.render.page import Html, page, tag


def feedback_page(grade: Grade, rubric: Rubric) -> str:
    submission = grade.submission
    name = submission.student.name
    about = " · ".join(filter(None, (rubric.title, submission.filename)))
    total = (
        ("Not graded",)
        if grade.total is None
        else (f"{grade.total:g}", tag("span", f" / {rubric.points:g}", class_="muted"))
    )
    header = tag(
        "header",
        tag("div", tag("h1", name), tag("p", about, class_="muted")),
        tag("div", *total, class_="total"),
    )
    body = [tag("p", note, class_="card") for note in submission.notes]
    if submission.problem:
        body.insert(0, tag("p", submission.problem, class_="card finding"))
    else:
        body += [_marks(grade), *_findings(grade), *_strength(grade, rubric), *_advice(grade)]
    return page(f"{name}: {rubric.title}", header, tag("main", *body), style=STYLE)


def _marks(grade: Grade) -> Html:
    def row(mark: Mark) -> tuple[object, ...]:
        points = f"{mark.points:g} / {mark.out_of:g}"
        why = tag("span", mark.reason, class_="wraps")
        return tag("b", mark.part.capitalize()), points, bar(mark.points, mark.out_of), why

    return table(("Part", "Points", "", "Why"), map(row, grade.marks), numeric={1})


def _findings(grade: Grade) -> Iterator[Html]:
    if grade.findings:
        yield tag("h2", "What to mend")
        yield from map(finding_card, grade.findings)


def _strength(grade: Grade, rubric: Rubric) -> Iterator[Html]:
    strength, parts = grade.strength, {mark.part for mark in grade.marks}
    if not (parts & {ACCURACY, GAMES} and (strength.positions or strength.records)):
        return
    yield tag("h2", "How your evaluation plays")
    yield tag("p", f"Fourply's own search used your eval_fn, at depth {rubric.strength.depth}.")
    if strength.trouble:
        yield tag("p", TROUBLE, class_="bad")
        yield tag("pre", strength.trouble)
    if strength.records:
        rows = ((f"level-{level}", *results) for level, *results in strength.records)
        games = table(("Opponent", "Won", "Drawn", "Lost"), rows, numeric={1, 2, 3})
        yield tag("div", games, class_="narrow")
    if strength.mistakes:
        yield tag("h3", "Its costliest moves")
        yield tag("p", "See every column's result with ", tag("code", "fourply solve MOVES"), ".")
        figures = (board_figure(m.moves, caption=mistake_text(m)) for m in strength.mistakes)
        yield tag("div", *figures, class_="figures")


def _advice(grade: Grade) -> Iterator[Html]:
    if grade.advice:
        yield tag("h2", "Advice")
        for advice in grade.advice:
            yield card(
                advice.code, advice.message, figure=board_figure(advice.moves), kind="advice"
            )
