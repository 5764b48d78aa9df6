"""Perfect play's verdicts, each sent as soon as it is known."""

from __future__ import annotations

from collections.abc import Iterator

from fourply.analysis.reasons import why_best
from fourply.analysis.review import deciding_move, review_backwards, review_fields
from fourply.engine.scores import moves_left
from fourply.engine.verdicts import column_verdict, position_verdict
from fourply.game.board import Board
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.common import BoardQuestion
from fourply.lab.schemas.review import ColumnScore, MoveReview
from fourply.lab.solvers import solving

routes = Routes()


@routes.post("/scores", needs_kernels=True)
def scores(question: BoardQuestion) -> Iterator[ColumnScore]:
    """The exact score of every move, the quick ones first."""
    board = question.board()
    with solving(board) as (solver, seconds):
        for scored in solver.scorer.columns_as_solved(board, solver.scorer.watch(seconds)):
            yield _column_score(board, *scored)


@routes.post("/review", needs_kernels=True)
def review(question: BoardQuestion) -> Iterator[MoveReview]:
    """Each move of a game beside perfect play, from the last to the first."""
    game, decided = question.board(), False
    with solving(game) as (solver, seconds):
        for move in review_backwards(game, solver, seconds=seconds):
            board, deciding = move.board, not decided and deciding_move([move]) is not None
            decided |= deciding
            yield MoveReview.model_validate(
                {
                    **review_fields(move),
                    "why_best": why_best(board, move.best, move.scores, move.reason),
                    "text": position_verdict(board.play(move.column), -move.after),
                    "deciding": deciding,
                    "columns": [_column_score(board, *scored) for scored in move.scores.items()],
                }
            )


def _column_score(board: Board, column: int, score: int) -> ColumnScore:
    return ColumnScore(
        column=column,
        score=score,
        outcome="win" if score > 0 else "loss" if score else "draw",
        moves_left=moves_left(board, score) if score else None,
        text=column_verdict(board, score),
    )
