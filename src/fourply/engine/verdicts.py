"""Exact scores in the words that people are shown."""

from __future__ import annotations

from fourply.engine.scores import moves_left
from fourply.game.board import Board
from fourply.render.words import count_text, status_text


def column_verdict(board: Board, score: int, *, exact: bool = True) -> str:
    """What a move with this score means for the mover, counted in the winner's moves.

    >>> column_verdict(Board("4455"), 18), column_verdict(Board("44556"), -18)
    ('win in 2', 'loss in 1')
    """
    if score == 0:
        return "draw"
    result = "win" if score > 0 else "loss"
    return f"{result} in {moves_left(board, score)}" if exact else result


def position_verdict(board: Board, score: int, *, exact: bool = True) -> str:
    """Who wins with perfect play.

    >>> position_verdict(Board("4455"), 18)
    'X wins in 2 moves'
    """
    if board.is_over:
        return status_text(board)
    if score == 0:
        return "A draw"
    wins = f"{board.to_move if score > 0 else board.to_move.opponent} wins"
    return f"{wins} in {count_text(moves_left(board, score), 'move')}" if exact else wins
