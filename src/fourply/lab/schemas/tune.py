"""What a heuristic sees, what it would play, and how good it is."""

from __future__ import annotations

from pydantic import Field

from fourply.analysis.accuracy import Accuracy, Share
from fourply.arena.statistics.paired import Change
from fourply.heuristics.heuristic import Contribution
from fourply.lab import limits
from fourply.lab.schemas.catalogue import Feature
from fourply.lab.schemas.common import (
    Answer,
    BoardQuestion,
    Name,
    Question,
    Seed,
    Side,
    Value,
    Weights,
)


class ExplainQuestion(BoardQuestion):
    """POST /api/explain gives an `Explanation`."""

    heuristic: Weights
    max_player: Side | None = None
    """By default the side to move."""


class Explanation(Value):
    max_player: Side
    contributions: list[Contribution]
    """For every feature that the heuristic names, at weight 0 too."""
    features: list[Feature]
    """The heuristic's own patterns, under the names that `contributions` gives them."""


class ValuesQuestion(BoardQuestion):
    """POST /api/values gives `Values`."""

    heuristic: Weights
    depth: int = Field(ge=1)


class ColumnValue(Value):
    """The mover's minimax value after this move: never a bound."""

    column: int


class Values(Answer):
    columns: list[ColumnValue]
    """Left to right, and none once the game is over."""
    best: int | None
    """The column that these weights play."""


class TrialQuestion(Question):
    """POST /api/trial, which is "Test my weights", streams `TrialUpdate`s. It plays on 7x6."""

    heuristic: Weights
    depth: int = Field(ge=1)
    opponent: Name = "level-3"
    """An id from the catalogue. A preset or a weights file searches to the same depth."""
    pairs: int = Field(100, ge=1)
    """Each opening is played twice, once with each colour."""
    seed: Seed = 1


class LostGame(Answer):
    moves: str
    side: Side
    """The one that the weights played."""
    opening_plies: int
    """How many of the moves were the match's opening, and so chosen by neither player."""


class MatchResult(Answer):
    opponent: str
    wins: int
    draws: int
    losses: int
    points: Share
    """With a draw as half a win."""
    lost_game: LostGame | None
    """The shortest game that the weights lost, to review."""


class Outcomes(Question):
    """A finished trial's results one by one, kept so that another can be compared with it."""

    pairs: str = Field(pattern="^[0-4]+$", max_length=limits.TRIAL_PAIRS)
    """A digit for each opening: the half points that the weights took from its two games."""
    positions: str = Field(pattern="^[0-9a-f]+$", max_length=10_000)
    """A hexadecimal number, whose bit i is set if the move in position i kept the outcome."""


class TrialUpdate(Answer):
    """The results so far: accuracy comes first, and then the match grows."""

    progress: float
    """From 0, to 1 on the last line."""
    accuracy: Accuracy | None
    match: MatchResult | None
    outcomes: Outcomes | None = None
    """On the last line."""


class FinishedTrial(Question):
    opponent: str
    depth: int
    seed: Seed
    outcomes: Outcomes | None = None


class CompareQuestion(Question):
    """POST /api/compare gives a `Comparison`."""

    before: FinishedTrial
    after: FinishedTrial


class Difference(Answer):
    verdict: Change
    better_in: int
    """How many openings, or positions, went better than before."""
    worse_in: int


class Comparison(Answer):
    """Either both differences, or why the trials cannot be compared."""

    match: Difference | None = None
    accuracy: Difference | None = None
    why_not: str | None = None
