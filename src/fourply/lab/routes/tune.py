"""What a heuristic sees, and what it would play."""

from __future__ import annotations

from fourply.engine.engine import Engine
from fourply.engine.scores import best_columns
from fourply.lab.pictures import described
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.tune import (
    ColumnValue,
    ExplainQuestion,
    Explanation,
    Values,
    ValuesQuestion,
)
from fourply.lab.solvers import checked_depth
from fourply.render.words import status_text

routes = Routes()


@routes.post("/explain")
def explain(question: ExplainQuestion) -> Explanation:
    """Each detector's share of the value of a board, with no search."""
    board, heuristic = question.board(), question.heuristic.heuristic()
    max_player = question.max_player or board.to_move
    explanation = Explanation.of(
        heuristic(board, max_player, board.to_move),
        None,
        max_player=max_player,
        contributions=heuristic.explain(board, max_player),
        features=[
            described(name, heuristic.features[name], "own") for name in heuristic.definitions
        ],
    )
    if board.is_over:
        explanation.text = status_text(board)
    return explanation


@routes.post("/values", needs_kernels=True)
def values(question: ValuesQuestion) -> Values:
    """The minimax value of every move."""
    board, heuristic = question.board(), question.heuristic.heuristic()
    depth = checked_depth(board, question.depth)
    found = {} if board.is_over else Engine(heuristic).column_values(board, depth)
    return Values(
        columns=[ColumnValue.of(value, board, column=column) for column, value in found.items()],
        best=best_columns(board, found)[0] if found else None,
    )
