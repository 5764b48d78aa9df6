"""The reasons for a move, in the terminal and as JSON."""

from __future__ import annotations

import shutil
import textwrap

from fourply.analysis.move_reasons import MoveReasons, line_value_text
from fourply.cli.output import say
from fourply.game.board import Board
from fourply.render.board_text import future_spans

_WIDEST = 88


def say_reasons(reasons: MoveReasons, label: str = "") -> None:
    indent = " " * len(label)
    _say_wrapped(reasons.summary, label, indent)
    for detail in reasons.details:
        _say_wrapped(detail, f"{indent}- ", f"{indent}  ")


def say_line_ends(reasons: MoveReasons, board: Board) -> None:
    """The board at the end of each line, with the cells of the first point marked."""
    for index, line in enumerate(reasons.lines):
        moves = " ".join(map(str, line.moves))
        say(f"\nAfter {moves} ({line_value_text(line, board)}):")
        lit = reasons.points[0].cells[index] if reasons.points else ()
        say(*future_spans(line.end, board, lit))
    key = "Small letters are stones still to be played."
    if reasons.points and any(reasons.points[0].cells):
        key += f" < > marks the cells of the first reason, {reasons.points[0].feature}."
    say()
    _say_wrapped(key, "", "")


def reasons_fields(reasons: MoveReasons, board: Board) -> dict[str, object]:
    lines = [
        {"column": line.column, "moves": line.moves, "value": line.value + 0}
        | {"text": line_value_text(line, board)}
        for line in reasons.lines
    ]
    return {
        "summary": reasons.summary,
        "lines": lines,
        "points": reasons.points,
        "rest": reasons.rest,
    }


def _say_wrapped(text: str, first: str, later: str) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    say(
        textwrap.fill(
            text, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
        )
    )
