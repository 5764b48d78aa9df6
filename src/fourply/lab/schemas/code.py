"""A student's own Python file. A question names it by its id, and never carries code."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from fourply.analysis.accuracy import Accuracy
from fourply.lab.schemas.common import Answer, Name, Question, Seed
from fourply.lab.schemas.play import BoardState


class FileQuestion(Question):
    """POST /api/file-text gives a `FileText`."""

    file: Name
    """An id from the catalogue's `code.files`."""


class FileText(Answer):
    name: str
    text: str
    """As it is now. A notebook comes as Python."""


class CheckQuestion(FileQuestion):
    """POST /api/check gives a `CheckReport`."""

    seed: Seed = 0
    case: str | None = Field(None, max_length=200)
    """A card's `case`, to try only that one."""


class DetailShown(Answer):
    label: str
    text: str
    is_command: bool


class CardShown(Answer):
    """A finding or a piece of advice, in the words of `fourply check`."""

    kind: Literal["finding", "advice"]
    code: str
    heading: str
    message: str
    position: BoardState | None
    """The board to draw, if any."""
    depth: int | None
    caption: str
    evidence: str
    """A traceback and the last output, to be shown line for line."""
    line: int | None
    """The line of the file at which it failed or was stopped."""
    details: list[DetailShown]
    case: str | None
    """For /api/check again. One that begins with `search:` is also for /api/calls."""


class PartResult(Answer):
    part: Literal["search", "evaluation"]
    codes: list[str]
    """Of the findings that count against it. With none, it passed."""


class CheckReport(Answer):
    name: str
    passed: bool
    parts: list[PartResult]
    cards: list[CardShown]
    """The findings, and then the advice."""
    output: str
    """The start of what the file printed."""


class AccuracyQuestion(FileQuestion):
    """POST /api/file-accuracy streams `AccuracyUpdate`s."""

    depth: int | None = Field(None, ge=1)
    """Without it, the file plays as it does in /api/move."""
    own_search: bool = False
    """Whether the file's own search chooses the moves, and not Fourply's."""


class AccuracyUpdate(Answer):
    progress: float
    """From 0, to 1 on the last line."""
    accuracy: Accuracy | None
    """Over the positions so far."""
    output: str
    """What the file printed since the line before."""
