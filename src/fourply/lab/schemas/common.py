"""What many routes share."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from fourply.game.geometry import MAX_SIDE
from fourply.lab import limits

Side = Literal["X", "O"]
Cell = Annotated[tuple[int, int], Field(description="Column and row, from 1 at the bottom left.")]
Number = int | float
Name = Annotated[str, Field(max_length=100)]
Seed = Annotated[int, Field(ge=0, le=2**53)]
Code = Literal[
    "bad-input",
    "too-large",
    "time-limit",
    "unsolvable",
    "player-fault",
    "forbidden",
    "not-found",
    "busy",
    "stopping",
    "internal",
]


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Question(BaseModel):
    model_config = ConfigDict(
        use_attribute_docstrings=True, extra="forbid", strict=True, allow_inf_nan=False
    )


class Problem(Answer):
    """The body of every refusal, and the last line of a stream that failed."""

    error: str
    """For people: the place, the cause and the mend."""
    code: Code


class Rules(Question):
    width: int = 7
    height: int = 6
    connect: int = 4


class Position(Rules):
    """The keys that every question about a board starts with."""

    moves: str = Field("", max_length=3 * MAX_SIDE**2)
    """`4453` or `4,4,5,3`. Above 9 columns the commas are needed, and answers use them."""


class Definition(Question):
    """A `[features.NAME]` table of a weights file."""

    patterns: list[Name] = Field(max_length=limits.PATTERNS)
    """X own, O opposing, _ empty, ^ playable now, # opposing or off the board."""
    directions: list[Name] = ["horizontal", "vertical", "diagonal"]
    empty_rows: Name | None = Field(None, alias="empty-rows")
    """odd, even, own or opposing."""
    description: str = Field("", max_length=1000)


class Weights(Question):
    """A heuristic, as in a weights file."""

    weights: dict[Name, Number] = {}
    features: dict[Name, Definition] = Field({}, max_length=limits.OWN_FEATURES)


class Value(Answer):
    """A heuristic's value."""

    value: Number | Literal["inf", "-inf"]
    """A forced win is near ±10^12. Only alpha, beta and a typed tree can be infinite."""
    text: str
    """`7`, `-∞` or `X wins in 2`."""
