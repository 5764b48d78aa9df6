"""Perfect play's verdicts."""

from __future__ import annotations

from typing import Literal

from fourply.lab.schemas.common import Answer, Cell, Side


class ColumnScore(Answer):
    """POST /api/scores takes a `BoardQuestion`, and streams one for each move as it is solved."""

    column: int
    score: int
    """The mover's: above 0 wins, 0 draws, and a larger score is better."""
    outcome: Literal["win", "draw", "loss"]
    moves_left: int | None
    """How many more stones the winner plays."""
    text: str
    """`win in 2`, `draw` or `loss in 1`."""


class Proof(Answer):
    kind: str
    """As in `fourply review --json`, such as `missed-win` or `zugzwang`."""
    missed: bool
    """Whether `line` starts with a better move, or with the one played."""
    line: list[int]
    cells: list[Cell]


class MoveReview(Answer):
    """POST /api/review takes a `BoardQuestion`, and streams one for each move, the last first."""

    ply: int
    """From 1."""
    player: Side
    column: int
    before: int
    """The mover's score with a best move."""
    after: int
    """The mover's score with this one."""
    label: Literal["best", "slower", "mistake", "blunder"]
    best: int
    why_best: str
    """What is good about `best`."""
    reason: str | None
    proof: Proof | None
    text: str
    """The verdict after the move, such as `X wins in 2 moves`."""
    deciding: bool
    """Whether this is the last move that changed the outcome."""
    columns: list[ColumnScore]
    """Every move that could have been played instead, and this one."""
