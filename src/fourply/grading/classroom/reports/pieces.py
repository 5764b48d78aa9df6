"""The markup that the feedback page and the summary share."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from fourply.game.board import Board
from fourply.grading.classroom.reports.wording import finding_details, position_text
from fourply.grading.findings import Finding
from fourply.render.board_svg import board_svg
from fourply.render.page import Html, asset, tag

STYLE = asset("fourply.grading.classroom.reports", "grading.css")


def table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], numeric: Collection[int] = ()
) -> Html:
    def cells(name: str, row: Sequence[object]) -> Html:
        kinds = ("number" if index in numeric else "" for index in range(len(row)))
        return tag("tr", *(tag(name, c, class_=kind) for c, kind in zip(row, kinds, strict=True)))

    body = tag("tbody", *(cells("td", row) for row in rows))
    return tag("div", tag("table", tag("thead", cells("th", headings)), body), class_="scrolls")


def bar(amount: float, whole: float) -> Html:
    share = f"{100 * amount / whole if whole else 0:.0f}%"
    return tag("div", tag("div", style=f"width: {share}"), class_="bar", aria_hidden="true")


def board_figure(moves: str, depth: int | None = None, caption: str = "") -> Html:
    words = tag("figcaption", tag("span", position_text(moves, depth), class_="muted"), caption)
    return tag("figure", Html(board_svg(Board(moves))), words)


def card(code: str, message: str, *body: Html, figure: Html | None, kind: str) -> Html:
    words = tag("div", tag("h3", tag("code", code)), tag("p", message, class_="lead"), *body)
    return tag("article", words, figure or "", class_=f"card {kind}")


def finding_card(finding: Finding) -> Html:
    details = [
        element
        for label, text in finding_details(finding)
        for element in (tag("dt", label), tag("dd", text))
    ]
    if finding.rerun:
        details += [tag("dt", "Try it again"), tag("dd", tag("code", finding.rerun))]
    body = [tag("dl", *details), *([tag("pre", finding.evidence)] if finding.evidence else [])]
    figure = None if finding.moves is None else board_figure(finding.moves, finding.depth)
    return card(finding.code, finding.message, *body, figure=figure, kind="finding")
