"""The checker's report, for a terminal."""

from __future__ import annotations

from fourply.cli.output import say
from fourply.grading.cards import card_of, card_spans
from fourply.grading.findings import Part, Report
from fourply.render.board_text import board_spans


def show_report(report: Report, *, one_case: bool) -> None:
    for card in (*map(card_of, report.findings), *map(card_of, report.advice)):
        say(*card_spans(card, board_spans))
    if one_case:
        verb, style = ("passes", "bold green") if report.passed else ("fails", "bold red")
        say((f"This case {verb}.", style))
        return
    for part in Part:
        codes = ", ".join(finding.code for finding in report.against(part))
        verdict = (f"failed ({codes})", "bold red") if codes else ("passed", "bold green")
        say(f"{part.capitalize() + ':':<12}", verdict)
