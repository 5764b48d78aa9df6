"""Positions and weights as text, in and out."""

from __future__ import annotations

from typing import Literal

from fourply.lab.schemas.common import Answer, BoardSize, Question, Weights
from fourply.lab.schemas.play import BoardState


class PastedPosition(BoardSize):
    """POST /api/read-position gives a `ParsedPosition`. A size in the text overrides this one."""

    text: str
    zero_based: bool = False
    first: Literal["red", "yellow", "x", "o", "1", "2"] | None = None
    """In a diagram, the stones that moved first."""
    swapped: bool = False
    """In place of `first`: yellow, O or 2 moved first, whichever the diagram has."""
    size_is_guess: bool = False
    """Use this size only for bare moves that fit it, or for a text that cannot be 7x6."""


class ParsedPosition(Answer):
    position: BoardState
    form: str
    ordered: bool
    """False for a diagram: its moves are only one way to reach it, and not a game to review."""
    bare: bool
    """True for moves and nothing else, which could be from a board of any size."""
    notes: list[str]
    """What had to be assumed."""


class WeightsFile(Question):
    """POST /api/read-weights gives `Weights`."""

    base64: str
    """The file's bytes, in whatever encoding it was saved."""


class WeightsToWrite(Question):
    """POST /api/write-weights gives a `WeightsText`."""

    heuristic: Weights


class WeightsText(Answer):
    text: str
    """A weights file."""
