"""The questions that a submission is asked, and their names for `--case`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from fourply.game.board import Board
from fourply.support.errors import InputError

LOAD = "load"
DEEPEST = 9
MOST_LEAVES = 7**5


class LeafValues(StrEnum):
    """What the test evaluation returns. Each is a function of the position alone."""

    DISTINCT = "distinct"  # whole numbers round 0, no two alike
    TIES = "ties"  # -1, 0 and 1, so that many bounds equal the best value
    ENDINGS = "endings"  # distinct, with wins above the rest and losses below
    INFINITE = "infinite"  # the same, with infinities for wins and losses
    FRACTIONS = "fractions"  # distinct, and all rounding to 0
    LOW = "low"  # distinct, and all below any number that might stand in for minus infinity
    HIGH = "high"
    HOPELESS = "hopeless"  # minus infinity everywhere


@dataclass(frozen=True)
class Case:
    """One search. A `primer` is a search that comes first, and must not affect it: "rival" by a
    second player with opposite values, or "earlier" by the same player a move before."""

    moves: str
    depth: int
    values: LeafValues
    salt: int  # shuffles the values
    primer: str = ""

    def __str__(self) -> str:
        return f"search:{self.moves}:{self.depth}:{self.values}:{self.salt}:{self.primer}".strip(
            ":"
        )

    @property
    def is_playable(self) -> bool:
        try:
            width = len(Board(self.moves).legal_moves)
        except InputError:
            return False
        return width > 0 and width**self.depth <= MOST_LEAVES


@dataclass(frozen=True)
class EvaluationCase:
    positions: tuple[str, ...]

    def __str__(self) -> str:
        return "evaluation:" + ":".join(self.positions)


def parse_case(text: str) -> Case | EvaluationCase | str:
    """The case that `str` names so, or `LOAD`."""
    values = "|".join(LeafValues)
    search = rf"search:([1-7]*):([1-{DEEPEST}]):({values}):([0-9]{{1,9}})(?::(rival|earlier))?"
    if text == LOAD:
        return LOAD
    if found := re.fullmatch(search, text):
        case = Case(found[1], int(found[2]), LeafValues(found[3]), int(found[4]), found[5] or "")
        if case.is_playable:
            return case
    elif re.fullmatch(r"evaluation(:[1-7]*){1,2}", text):
        positions = tuple(text.split(":")[1:])
        for moves in positions:
            Board(moves)
        return EvaluationCase(positions)
    raise InputError(f"{text!r} is not a case. Copy the whole command from a finding.")
