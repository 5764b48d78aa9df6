"""One student's feedback: a page that stands alone, or plain text for each mark."""

from __future__ import annotations

from collections.abc import Iterator

from fourply.game.board import Board
from fourply.grading.cards import Card, card_of, card_spans, position_text, wrapped
from fourply.grading.classroom.grades import ACCURACY, GAMES, Grade, Mark
from fourply.grading.classroom.rubric import Rubric
from fourply.grading.classroom.strength import Mistake
from fourply.grading.findings import Part
from fourply.render.board_text import plain_text
from fourply.render.page import filled
from fourply.render.words import printable


def feedback_page(grade: Grade, rubric: Rubric) -> str:
    return filled(
        "grading/classroom/reports/feedback.html",
        grade=grade,
        rubric=rubric,
        findings=list(map(card_of, grade.findings)),
        advice=list(map(card_of, grade.advice)),
        mistakes=list(map(_figure, grade.strength.mistakes)),
        trouble=_trouble_heading(grade),
    )


def feedback_text(grade: Grade, rubric: Rubric) -> str:
    submission = grade.submission
    total = "Not graded" if grade.total is None else f"{grade.total:g} / {rubric.points:g}"
    parts = (
        f"{mark.part.upper()}: {mark.points:g} / {mark.out_of:g}\n\n{mark_text(mark, grade)}"
        for mark in (() if submission.problem else grade.marks)
    )
    notes = map(wrapped, filter(None, (submission.problem, *submission.notes)))
    return printable("\n\n".join((f"{rubric.title}: {total}", *notes, *parts))) + "\n"


def mark_text(mark: Mark, grade: Grade) -> str:
    return printable("\n\n".join(filter(None, _paragraphs(mark, grade))))


def _paragraphs(mark: Mark, grade: Grade) -> Iterator[str]:
    strength = grade.strength
    yield wrapped(mark.reason)
    yield from (_card_text(card_of(finding)) for finding in mark.findings)
    if mark.part == Part.EVALUATION:
        yield from (_card_text(card_of(advice)) for advice in grade.advice)
    if mark.part == ACCURACY:
        for moves, caption, words in map(_figure, strength.mistakes):
            yield f"{caption}\n{Board(moves)}\n{words}"
    if mark.part == GAMES:
        yield "\n".join(
            f"level-{r.level}: won {r.wins}, drew {r.draws}, lost {r.losses}"
            for r in strength.records
        )
    if mark.part in (ACCURACY, GAMES) and strength.trouble:
        yield from (_trouble_heading(grade), strength.trouble)


def _trouble_heading(grade: Grade) -> str:
    if grade.strength.cut_short:
        return "Your evaluation was stopped before all the positions and games were played."
    return "Your evaluation did not always give a move. Each such position or game counts as lost."


def _card_text(card: Card) -> str:
    return plain_text(card_spans(card, lambda board: [str(board)])).rstrip()


def _figure(mistake: Mistake) -> tuple[str, str, str]:
    """The board, its caption, and what went wrong there."""
    *others, last = map(str, mistake.better)
    better = f"{', '.join(others)} or {last}" if others else last
    result = "wins" if mistake.was_won else "draws"
    words = f"It played {mistake.played}, and only {better} {result}."
    return mistake.moves, position_text(mistake.moves), words
