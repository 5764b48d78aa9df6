"""One student's feedback as plain text, a piece for each mark."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from fourply.game.board import Board
from fourply.grading.classroom.grades import ACCURACY, GAMES, Grade, Mark
from fourply.grading.classroom.reports.wording import (
    TROUBLE,
    finding_details,
    mistake_text,
    position_text,
    record_text,
)
from fourply.grading.findings import Finding, Part
from fourply.render.words import printable

_WIDTH = 90


def mark_text(mark: Mark, grade: Grade) -> str:
    return printable("\n\n".join(filter(None, _paragraphs(mark, grade))))


def _paragraphs(mark: Mark, grade: Grade) -> Iterator[str]:
    strength = grade.strength
    yield _wrapped(mark.reason)
    for finding in mark.findings:
        yield from _finding(finding)
    if mark.part == Part.EVALUATION:
        for advice in grade.advice:
            yield _wrapped(f"Advice ({advice.code}): {advice.message}")
            yield _board(advice.moves)
    if mark.part == ACCURACY:
        for mistake in strength.mistakes:
            yield f"{_board(mistake.moves)}\n{mistake_text(mistake)}"
    if mark.part == GAMES:
        yield "\n".join(map(record_text, strength.records))
    if mark.part in (ACCURACY, GAMES) and strength.trouble:
        yield from (TROUBLE, strength.trouble)


def _finding(finding: Finding) -> Iterator[str]:
    yield _wrapped(f"{finding.code}: {finding.message}")
    if finding.moves is not None:
        yield _board(finding.moves, finding.depth)
    yield "\n".join(_wrapped(f"{label}: {text}") for label, text in finding_details(finding))
    yield finding.evidence
    yield finding.rerun and f"Try it again: {finding.rerun}"


def _board(moves: str, depth: int | None = None) -> str:
    return f"{position_text(moves, depth)}\n{Board(moves)}"


def _wrapped(text: str) -> str:
    lines = text.splitlines()
    return "\n".join(textwrap.fill(line, _WIDTH, break_on_hyphens=False) for line in lines)
