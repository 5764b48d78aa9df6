"""Perfect play's verdicts, each sent as soon as it is known."""

from __future__ import annotations

from collections.abc import Iterator
from time import perf_counter

from fourply.analysis.reasons import why_best
from fourply.analysis.review import deciding_move, review_backwards, review_fields
from fourply.engine.errors import TimeLimitError
from fourply.engine.scores import moves_left
from fourply.engine.verdicts import column_verdict, position_verdict
from fourply.game.board import Board
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.common import BoardQuestion
from fourply.lab.schemas.review import ColumnScore, MoveReview
from fourply.lab.solvers import solving

routes = Routes()

# Each column gets a short turn first, so that a hard one does not hold up the easy ones. The
# solver's table keeps most of the work of a turn that runs out.
_TURN_SECONDS = (0.05, 0.5)


@routes.post("/scores", needs_kernels=True)
def scores(question: BoardQuestion) -> Iterator[ColumnScore]:
    """The exact score of every move, the quick ones first."""
    board = question.board()
    waiting = [column for column in board.geometry.centre_first if column in board.legal_moves]
    with solving(board) as (solver, seconds):
        deadline = perf_counter() + seconds
        for turn in (*_TURN_SECONDS, seconds):
            for column in tuple(waiting):
                if (left := deadline - perf_counter()) <= 0:
                    break
                try:
                    score = -solver.solve(board.play(column), seconds=min(turn, left))
                except TimeLimitError:
                    continue
                waiting.remove(column)
                yield _column_score(board, column, score)
        if waiting:
            raise TimeLimitError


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
