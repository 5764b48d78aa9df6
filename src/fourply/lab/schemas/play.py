"""Positions, moves and hints."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from fourply.lab.schemas.common import Answer, BoardQuestion, Cell, Name, Seed, Side, Weights


class Stone(Answer):
    cell: Cell
    player: Side


class Threat(Answer):
    """An empty cell that would complete a line."""

    cell: Cell
    player: Side
    parity: Literal["odd", "even"]
    playable: bool


class BoardState(Answer):
    """The answer of POST /api/position, which takes a `BoardQuestion`."""

    moves: str
    width: int
    height: int
    connect: int
    stones: list[Stone]
    """In the order played."""
    to_move: Side
    legal_moves: list[int]
    is_over: bool
    winner: Side | None
    winning_lines: list[list[Cell]]
    """Each from end to end, however long."""
    threats: list[Threat]
    text: str
    """`X to move`, `O has won` or `The game is drawn`."""
    max_depth: int
    """The greatest depth that /api/move and /api/values take on this board."""
    solvable: bool
    """Whether /api/scores, /api/review and `perfect` take this board. Except on 7x6, an early
    position may still run out of time."""


class MoveQuestion(BoardQuestion):
    """POST /api/move gives a `Move`."""

    player: Name
    """An id from the catalogue."""
    heuristic: Weights | None = None
    """For the player `weights`."""
    depth: int | None = Field(None, ge=1)
    """For `weights`, presets and weights files. Other players ignore it."""
    seed: Seed | None = None
    reasons: bool = False
    """Whether to search on for the runner-up. The move is the same either way."""


class LineShown(Answer):
    """The play that a search expects after one column."""

    column: int
    moves: list[int]
    """From the position before the move."""
    text: str
    """`+7 for X` or `X wins in 2`."""
    end: BoardState


class PointShown(Answer):
    """A detector that differs between the ends of the two lines."""

    feature: str
    text: str
    difference: int | float
    """Above 0 if it speaks for the move played."""
    cells: list[list[Cell]]
    """For each line, the cells to light on its `end`: not on the present board."""


class ReasonsShown(Answer):
    summary: str
    lines: list[LineShown]
    """The move played and the runner-up, or fewer if there was nothing to compare."""
    points: list[PointShown]
    """At most three, the largest first."""
    rest: str
    """What the other detectors add up to, as a sentence, or nothing."""


class Move(Answer):
    column: int
    text: str
    """Such as `Value +7 for X, at depth 4.` and any `reasons` in words, or nothing."""
    position: BoardState
    """After the move."""
    reasons: ReasonsShown | None = None
    """If asked for, unless the move ends the game or the player shows no search."""
    output: str = ""
    """The start of what a Python file printed."""


class HintStage(Answer):
    text: str
    columns: list[int]
    """To point at."""
    cells: list[Cell]


class Hint(Answer):
    """The answer of POST /api/hint, which takes a `BoardQuestion`."""

    stages: list[HintStage]
    """Each gives more away, and the last names the move."""
    exact: bool
    """False where the solver is out of reach, and a search advised instead."""
