"""One search of a student's file, beside a correct search."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from fourply.lab.schemas.code import FileQuestion
from fourply.lab.schemas.common import Answer, Name, Value
from fourply.lab.schemas.search import Nodes, Steps


class CallsQuestion(FileQuestion):
    """POST /api/calls gives `Calls`."""

    case: str | None = Field(None, max_length=200)
    """A card's `case` from /api/check. It takes the place of `moves` and `depth`."""
    code: Name | None = None
    """That card's `code`. Wrong calls that belong to other findings are then passed over."""
    moves: str = Field("", max_length=200)
    """A position on the standard board."""
    depth: int = Field(2, ge=1)


class DrawnSearch(Answer):
    """The tables of /api/tree, with no sentences."""

    depth: int
    line: list[int]
    nodes: Nodes
    steps: Steps
    values: list[Value | None]
    """Null stands for what calls do not show: an inner node's value, alpha and beta."""


class Stops(Answer):
    """One for each call that agrees, and last the parting or the end of the search."""

    yours: list[int]
    """A step of that search."""
    correct: list[int]
    remark: list[int]
    """An index into `remarks`."""
    code_line: list[int]
    """An index into `code_lines`, or -1."""
    window: list[str]
    """The code's own variables `alpha` and `beta` there, if it has them."""


class CodeLineShown(Answer):
    file: str
    number: int
    function: str
    text: str


class PartingShown(Answer):
    kind: Literal[
        "too-deep", "too-soon", "max-player", "player-up", "missed-cut", "skip", "crash", "move"
    ]
    line: list[int]
    """From the root to the board that was evaluated, skipped, crashed at or chosen."""


class Calls(Answer):
    moves: str
    depth: int
    caption: str
    """The position, the depth, and where the leaves' values come from."""
    parting: PartingShown | None
    """Null if the search did nothing wrong."""
    yours_did: str
    correct_does: str
    yours: DrawnSearch
    """The calls as far as the parting."""
    correct: DrawnSearch
    stops: Stops
    remarks: list[str]
    code_lines: list[CodeLineShown]
    output: str
    """The start of what the file printed."""
