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


class ParsedPosition(Answer):
    position: BoardState
    form: str
    ordered: bool
    """False for a diagram: its moves are only one way to reach it, and not a game to review."""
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
