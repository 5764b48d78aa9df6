"""What many routes share."""

from __future__ import annotations

from math import inf
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from fourply.game.board import Board
from fourply.game.geometry import MAX_SIDE
from fourply.game.player import Player
from fourply.heuristics.heuristic import Heuristic
from fourply.heuristics.values import moves_to_win
from fourply.lab import limits
from fourply.render.words import value_text
from fourply.support.webassembly import IN_WASM

Side = Annotated[Player, Field(strict=False)]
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


# The site starts sooner if each schema is built at its first use, and it needs no descriptions.
_SHARED = ConfigDict(use_attribute_docstrings=not IN_WASM, defer_build=IN_WASM)


class Answer(BaseModel):
    model_config = _SHARED | ConfigDict(from_attributes=True)


class Question(BaseModel):
    model_config = _SHARED | ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Problem(Answer):
    """The body of every refusal, and the last line of a stream that failed."""

    error: str
    """For people: the place, the cause and the fix."""
    code: Code


class BoardSize(Question):
    width: int = 7
    height: int = 6
    connect: int = 4


class BoardQuestion(BoardSize):
    """The keys that every question about a board starts with."""

    moves: str = Field("", max_length=3 * MAX_SIDE**2)
    """`4453` or `4,4,5,3`. Above 9 columns the commas are needed, and answers use them."""

    def board(self) -> Board:
        are_separated = "," in self.moves or self.width > 9
        columns = self.moves.split(",") if self.moves and are_separated else self.moves
        # Whatever is not a number goes through as it is, for `Board` to name with its place.
        moves: list[Any] = [int(c) if c.isascii() and c.isdigit() else c for c in columns]
        return Board(moves, width=self.width, height=self.height, connect=self.connect)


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
    features: dict[Name, Definition] = Field(default={}, max_length=limits.OWN_FEATURES)

    def heuristic(self) -> Heuristic:
        return Heuristic(**self.model_dump(by_alias=True))

    @classmethod
    def of(cls, heuristic: Heuristic) -> Self:
        tables = {"weights": dict(heuristic.weights), "features": heuristic.definitions}
        return cls.model_validate(tables)


class Value(Answer):
    """A heuristic's value."""

    value: Number | Literal["inf", "-inf"]
    """A forced win is near ±10^12. Only alpha, beta and a typed tree can be infinite."""
    text: str
    """`7`, `-∞` or `X wins in 2`."""
    moves_left: int | None
    """If a search found a forced win, how many more stones the winner plays."""

    @classmethod
    def of(cls, value: float, root: Board | None, **others: object) -> Self:
        """A value found by a search from `root`."""
        number = str(value) if abs(value) == inf else value
        text, left = value_text(value, root), moves_to_win(value, root) if root else None
        return cls.model_validate({"value": number, "text": text, "moves_left": left, **others})
