"""A game, judged move by move."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from fourply.analysis.reasons import ReasonKind
from fourply.analysis.review import (
    Label,
    ReviewedMove,
    deciding_move,
    review_backwards,
    review_fields,
)
from fourply.engine.errors import TimeLimitError
from fourply.engine.scores import require_solvable
from fourply.engine.solver import Solver
from fourply.engine.verdicts import column_verdict
from fourply.formats.forms import Reading
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.game.geometry import Cell
from fourply.game.player import Player
from fourply.measuring.report import Report
from fourply.render.board_svg import board_svg
from fourply.render.page import filled
from fourply.render.score_graph import Point, graph_svg
from fourply.render.words import count_text, printable, status_text
from fourply.support.errors import InputError
from fourply.support.executor import Advance

MOVE_HEADINGS = ("Move", "Column", "Before", "After", "Label", "Best")


@dataclass(frozen=True)
class Proof:
    kind: ReasonKind
    missed: bool
    line: tuple[int, ...]
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Ply:
    """Scores are the mover's."""

    ply: int
    player: Player
    column: int
    before: int
    after: int
    label: Label
    best: int
    reason: str | None
    proof: Proof | None


@dataclass(frozen=True, repr=False)
class ReviewResult(Report):
    moves: str
    to_move: Player | None
    winner: Player | None
    decided_by: int | None  # the last ply that changed the outcome
    forfeit: str | None
    plies: tuple[Ply, ...]
    left_out: int  # the first moves, which were out of the solver's reach
    _review: Review = field(compare=False)

    def __repr__(self) -> str:
        return printable(f"<Review of {self.moves}: {self._review.ending} {self._review.headline}>")

    def _repr_html_(self) -> str:
        review, decider = self._review, self._review.decider
        return filled(
            "measuring/review.html",
            review=review,
            reason=why(decider) if decider else "",
            picture=board_svg(decider.board.play(decider.column) if decider else review.board),
            headings=(*MOVE_HEADINGS, "Why"),
            rows=[(*review.cells(move), why(move)) for move in review.moves],
        )


@dataclass(frozen=True)
class Review:
    """The judged moves with their boards, and the words and pictures that are made from them."""

    board: Board
    forfeit: str | None
    moves: tuple[ReviewedMove, ...]

    @property
    def decider(self) -> ReviewedMove | None:
        return deciding_move(self.moves)

    @property
    def result(self) -> ReviewResult:
        board, decider = self.board, self.decider
        return ReviewResult(
            move_string(board),
            None if board.is_over else board.to_move,
            board.winner,
            decider.ply if decider else None,
            self.forfeit,
            tuple(map(_ply, self.moves)),
            self.left_out,
            self,
        )

    @property
    def left_out(self) -> int:
        return self.board.ply - len(self.moves)

    @property
    def omission(self) -> str | None:
        """What to say if time ran out before the first move was reached."""
        if not self.left_out:
            return None
        first = count_text(self.left_out, "move")
        return f"The review leaves out the first {first}: solving took too long."

    @property
    def ending(self) -> str:
        if self.forfeit:
            return f"{self.board.to_move} lost by forfeit ({self.forfeit})."
        return f"{status_text(self.board)}."

    @property
    def headline(self) -> str:
        if (decider := self.decider) is None:
            if self.left_out:
                return f"No move after move {self.left_out} changed the outcome."
            return "No move changed the outcome."
        did = "last changed the outcome" if self.forfeit else "decided it"
        return f"Move {decider.ply}, {decider.board.to_move} in column {decider.column}, {did}."

    @property
    def points(self) -> list[Point]:
        return [*map(_point, self.moves)]

    @property
    def graph(self) -> str:
        return graph_svg(self.points, self.headline, self.decider.ply if self.decider else None)

    def cells(self, move: ReviewedMove) -> list[str]:
        """A row under `MOVE_HEADINGS`."""
        scores = (move.before, move.after)
        return [
            f"{move.ply:>2} {move.board.to_move}{' *' if move is self.decider else ''}",
            str(move.column),
            *(f"{column_verdict(move.board, score)} ({score})" for score in scores),
            move.label.value,
            str(move.best) if move.reason else "",
        ]


def require_reviewable(game: Reading) -> None:
    if not game.ordered:
        raise InputError(
            f"This position ({game.form}) shows the stones but not the order in which they were "
            "played, and a review judges each move. Give the moves, or a Kaggle replay."
        )
    require_solvable(game.board.geometry)
    if not game.board.moves:
        raise InputError("There are no moves to review. Give a game, such as 4455667.")


def review_game(
    game: Reading, solver: Solver, seconds: float | None, advance: Advance = lambda _: None
) -> Review:
    """Judge a reviewable game from its end, as far back as each move takes under `seconds`."""
    moves: list[ReviewedMove] = []
    try:
        for move in review_backwards(game.board, solver, seconds=seconds):
            moves.insert(0, move)
            advance(1)
    except TimeLimitError:
        if not moves:
            raise
    return Review(game.board, game.forfeit, tuple(moves))


def why(move: ReviewedMove) -> str:
    """The reason against a move, unless it says no more than the scores do."""
    return move.reason.text if move.reason and move.reason.kind is not ReasonKind.LENGTH else ""


def _ply(move: ReviewedMove) -> Ply:
    found: dict[str, Any] = review_fields(move)
    if found["proof"]:
        found["proof"] = Proof(**found["proof"])
    return Ply(**found)


def _point(move: ReviewedMove) -> Point:
    mover = move.board.to_move
    about = f"Move {move.ply}: {mover} in column {move.column}, {move.label}"
    score = move.after if mover is Player.X else -move.after
    return Point(move.ply, score, move.label, about)
