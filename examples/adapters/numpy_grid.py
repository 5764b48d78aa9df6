"""For a course whose board is a NumPy array, and whose program is a file of functions:

minimax(board, depth, alpha, beta, maximizing) -> (column, value), which always plays piece 2
score_position(board, piece) -> value
"""

import math

import numpy as np

EVALUATION = "score_position"
LAYOUT = "rows from the bottom"
PIECES = 1, 2
AI_PIECE = 2


def search(student, position, depth):
    column, _ = student.minimax(np.array(position.grid), depth, -math.inf, math.inf, True)
    return column


def evaluate(student, position):
    return student.score_position(np.array(position.grid), position.piece)


def grid_and_piece(board, piece):
    return board, piece
