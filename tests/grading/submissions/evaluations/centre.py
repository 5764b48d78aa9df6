"""Floats and infinities, cell by cell, scored for the side to move."""

import math

from fourply.course import from_player_up


def for_mover(board, player_up):
    if board.winner:
        return -math.inf
    total = 0.1
    for column in range(1, 8):
        for row in range(1, 7):
            if stone := board[column, row]:
                worth = 1 / (1 + abs(column - 4) + abs(row - 3.5))
                total += worth if stone == player_up else -worth
    return total


eval_fn = from_player_up(for_mover)
