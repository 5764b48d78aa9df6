"""The checker's report, for a terminal."""

from __future__ import annotations

import textwrap

from fourply.cli.output import say
from fourply.game.board import Board
from fourply.grading.findings import Finding, Part, Report
from fourply.render.board_text import board_spans
from fourply.render.words import count_text, status_text

_WIDTH, _MARGIN = 88, 11


def show_report(report: Report, *, one_case: bool) -> None:
    for finding in report.findings:
        _show_finding(finding)
    for advice in report.advice:
        say((f"Advice: {advice.code}", "bold yellow"), "\n")
        _show_board(advice.moves)
        say(textwrap.fill(advice.message, _WIDTH), "\n")
    if one_case:
        say(
            ("This case passes.", "bold green")
            if report.passed
            else ("This case fails.", "bold red")
        )
        return
    for part in Part:
        codes = ", ".join(finding.code for finding in report.against(part))
        verdict = (f"failed ({codes})", "bold red") if codes else ("passed", "bold green")
        say(f"{part.capitalize()}:".ljust(_MARGIN + 1), verdict)


def _show_finding(finding: Finding) -> None:
    say((finding.code, "bold red"), ": ", (finding.message, "bold"), "\n")
    if finding.moves is not None:
        _show_board(finding.moves, finding.depth)
    if finding.evidence:
        say(textwrap.indent(finding.evidence, "    "), "\n")
    _field("Expected", finding.expected)
    _field("Happened", finding.happened)
    if departure := finding.departure:
        place = f"Evaluation {departure.number:,}, of {departure.moves or 'the empty board'}."
        _field("Astray at", f"{place} {departure.reason}")
    _field("Cause", finding.cause)
    say("Rerun:".ljust(_MARGIN), finding.rerun, "\n")


def _show_board(moves: str, depth: int | None = None) -> None:
    board = Board(moves)
    searched = f", searched {count_text(depth, 'ply', 'plies')} deep" if depth else ""
    say(*board_spans(board))
    say(f"{moves or 'The empty board'}: {status_text(board)}{searched}", "\n")


def _field(label: str, text: str) -> None:
    if text:
        first, rest = f"{label}:".ljust(_MARGIN), " " * _MARGIN
        say(
            textwrap.fill(
                text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
            )
        )
