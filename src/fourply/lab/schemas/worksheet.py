"""A student's own part of the worksheet."""

from __future__ import annotations

from fourply.lab.schemas.common import Answer, Name, Question


class WorksheetQuestion(Question):
    """POST /api/worksheet gives a `WorksheetTree`."""

    name: Name


class WorkedLeaf(Answer):
    """The leaf that the student works out from its detectors."""

    column: int
    reply: int
    moves: str


class WorksheetTree(Answer):
    """A position on 7x6 with X to move, in which every column is open for two plies."""

    moves: str
    leaves: list[list[int | None]]
    """Values for X, by X's column and then O's reply. The worked leaf's is null."""
    worked: WorkedLeaf
