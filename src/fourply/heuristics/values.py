"""What a heuristic makes of a finished game."""

from __future__ import annotations

from fourply.game.board import Board
from fourply.game.player import Player

WIN = 10**12


def final_value(board: Board, max_player: Player) -> int:
    """An earlier win is worth more, so wins are taken at once and losses are put off."""
    if board.winner is None:
        return 0
    return WIN - board.ply if board.winner is max_player else board.ply - WIN


def moves_to_win(value: float, board: Board) -> int | None:
    """How many more stones the winner plays, if a heuristic's `value` means a forced win."""
    plies = WIN - abs(value) - board.ply
    if not 0 <= plies <= board.geometry.size - board.ply:
        return None
    return (int(plies) + 1) // 2
