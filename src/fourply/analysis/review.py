"""Each move of a game beside perfect play."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from fourply.analysis.reasons import Reason, reason_for
from fourply.engine.scores import outcome_of
from fourply.engine.solver import Solver
from fourply.game.board import Board, history_of


class Label(StrEnum):
    BEST = "best"
    SLOWER = "slower"  # the outcome is kept
    MISTAKE = "mistake"  # a win becomes a draw
    BLUNDER = "blunder"  # a win or a draw becomes a loss


@dataclass(frozen=True)
class ReviewedMove:
    """Scores are the mover's."""

    board: Board  # before the move
    column: int
    scores: Mapping[int, int]
    reason: Reason | None  # None for a best move

    @property
    def ply(self) -> int:
        return self.board.ply + 1

    @property
    def before(self) -> int:
        return max(self.scores.values())

    @property
    def after(self) -> int:
        return self.scores[self.column]

    @property
    def best(self) -> int:
        """The move played if it was a best one, or else the one that the reason names."""
        if self.reason and self.reason.missed:
            return self.reason.line[0]
        columns = (self.column, *self.board.geometry.centre_first)
        return next(column for column in columns if self.scores.get(column) == self.before)

    @property
    def label(self) -> Label:
        if outcome_of(self.after) == outcome_of(self.before):
            return Label.BEST if self.after == self.before else Label.SLOWER
        return Label.BLUNDER if self.after < 0 else Label.MISTAKE


def review_move(
    board: Board, column: int, solver: Solver, *, seconds: float | None = None
) -> ReviewedMove:
    scores = solver.analyse(board, seconds=seconds)
    if scores[column] == max(scores.values()):
        return ReviewedMove(board, column, scores, None)
    first_best = partial(solver.scorer.first_best, watch=solver.scorer.watch(seconds))
    return ReviewedMove(board, column, scores, reason_for(board, column, scores, first_best))


def review_backwards(
    game: Board, solver: Solver, *, seconds: float | None = None
) -> Iterator[ReviewedMove]:
    """From the last move to the first: late positions are easy, and help to solve earlier ones."""
    for board, column in reversed(list(zip(history_of(game), game.moves, strict=False))):
        yield review_move(board, column, solver, seconds=seconds)


def deciding_move(moves: Iterable[ReviewedMove]) -> ReviewedMove | None:
    """The last move that changed the outcome."""
    changes = (move for move in moves if move.label in (Label.MISTAKE, Label.BLUNDER))
    return max(changes, key=lambda move: move.ply, default=None)


def review_fields(move: ReviewedMove) -> dict[str, object]:
    """A move as the command and the lab give it in JSON."""
    reason = move.reason
    proof = reason and {name: getattr(reason, name) for name in ("kind", "missed", "line", "cells")}
    return {
        "ply": move.ply,
        "player": move.board.to_move,
        **{name: getattr(move, name) for name in ("column", "before", "after", "label", "best")},
        "reason": reason and reason.text,
        "proof": proof,
    }
