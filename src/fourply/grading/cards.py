"""A finding or a piece of advice, in the words and the order that people are shown.

All the wording is in `card_of`. `card_spans` lays a card out as text, for a terminal and for
Gradescope, and classroom/reports/pieces.html lays it out on a page.
"""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fourply.game.board import Board
from fourply.grading.findings import Advice, Finding
from fourply.render.board_text import Span
from fourply.render.words import count_text, status_text

_WIDTH, _MARGIN = 88, 18
_STYLES = {"finding": "bold red", "advice": "bold yellow"}


class Detail(NamedTuple):
    label: str
    text: str
    is_command: bool = False  # to be copied whole, so never wrapped


class Card(NamedTuple):
    kind: str  # "finding" or "advice"
    heading: str
    message: str
    moves: str | None  # the board to draw, if any
    caption: str
    evidence: str = ""  # shown line for line
    details: Sequence[Detail] = ()


def card_of(item: Finding | Advice) -> Card:
    if isinstance(item, Advice):
        caption = position_text(item.moves)
        return Card("advice", f"{item.code} (advice)", item.message, item.moves, caption)
    wrong_call = ""
    if departure := item.departure:
        board = departure.moves or "the empty board"
        wrong_call = f"Call {departure.number:,} of the evaluation, on {board}. {departure.reason}"
    details = (
        Detail("Expected", item.expected),
        Detail("Happened", item.happened),
        Detail("First wrong call", wrong_call),
        Detail("Likely cause", item.cause),
        Detail("Not ruled out", ", ".join(item.unshown)),
        Detail("Rerun", item.rerun, is_command=True),
    )
    caption = "" if item.moves is None else position_text(item.moves, item.depth)
    given = [detail for detail in details if detail.text]
    return Card("finding", str(item.code), item.message, item.moves, caption, item.evidence, given)


def position_text(moves: str, depth: int | None = None) -> str:
    searched = f", searched {count_text(depth, 'ply', 'plies')} deep" if depth else ""
    return f"{moves or 'The empty board'}: {status_text(Board(moves))}{searched}"


def card_spans(card: Card, draw: Callable[[Board], Sequence[Span]]) -> Iterator[Span]:
    """Paragraphs, each of which ends its last line. `draw` draws the board."""
    message = wrapped(card.message, f"{card.heading}: ").removeprefix(card.heading)
    yield from ((card.heading, _STYLES[card.kind]), (message, "bold"), "\n")
    if card.moves is not None:
        yield from ("\n", *draw(Board(card.moves)), f"\n{card.caption}\n")
    if card.evidence:
        yield f"\n{textwrap.indent(card.evidence, '    ')}\n"
    if card.details:
        yield "\n"
    for label, text, is_command in card.details:
        start = f"{label}:".ljust(_MARGIN)
        yield f"{start + text if is_command else wrapped(text, start, _MARGIN)}\n"


def wrapped(text: str, start: str = "", margin: int = 0) -> str:
    """`start` begins the first line, and `margin` spaces each of the others."""
    wrapper = textwrap.TextWrapper(
        _WIDTH, start, " " * margin, break_on_hyphens=False, break_long_words=False
    )
    return wrapper.fill(text) or start
