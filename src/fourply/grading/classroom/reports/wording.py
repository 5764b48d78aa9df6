"""The words that the page and the text for Gradescope share."""

from __future__ import annotations

from collections.abc import Iterator

from fourply.game.board import Board
from fourply.grading.classroom.strength import Mistake, Record
from fourply.grading.findings import Finding
from fourply.render.words import status_text

TROUBLE = "Your eval_fn did not always give a move. Each such position or game counts as lost."


def position_text(moves: str, depth: int | None = None) -> str:
    searched = "" if depth is None else f", depth {depth}"
    return f"{moves or 'The empty board'}: {status_text(Board(moves))}{searched}"


def finding_details(finding: Finding) -> Iterator[tuple[str, str]]:
    """Labelled sentences, without those that the finding lacks."""
    departure = finding.departure
    details = {
        "Expected": finding.expected,
        "Happened": finding.happened,
        "First wrong call": departure
        and f"Call {departure.number} of eval_fn, on {departure.moves or 'the empty board'}. "
        + departure.reason,
        "Likely cause": finding.cause,
    }
    return ((label, text) for label, text in details.items() if text)


def mistake_text(mistake: Mistake) -> str:
    *others, last = map(str, mistake.better)
    better = f"{', '.join(others)} or {last}" if others else last
    return (
        f"It played {mistake.played}, and only {better} {'wins' if mistake.was_won else 'draws'}."
    )


def record_text(record: Record) -> str:
    return f"level-{record.level}: won {record.wins}, drew {record.draws}, lost {record.losses}"
