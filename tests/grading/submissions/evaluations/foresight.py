"""Counts a win in one as a win already."""

from fractions import Fraction


def eval_fn(board, max_player, player_up):
    sign = 1 if player_up == max_player else -1
    if board.winner:
        return -sign * 500
    if any(board.play(column).winner for column in board.legal_moves):
        return sign * 500
    middle = [board[4, row] for row in range(1, 7)]
    return Fraction(2 * middle.count(max_player) - 6 + middle.count(None), 3)
