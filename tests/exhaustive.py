"""Exact scores by trying everything: the solver's naive twin."""

from functools import cache

from fourply import Board


@cache
def exhaustive_score(board):
    if board.is_over:
        stones_before_the_win = board.ply - 1
        return (
            -((board.width * board.height + 1 - stones_before_the_win) // 2) if board.winner else 0
        )
    children = [board.play(column) for column in board.legal_moves]
    wins = [child for child in children if child.winner]
    return max(-exhaustive_score(child) for child in wins or children)


def quiet_endgames(rng, width, height, empties, count):
    """Positions with so many empty cells, from random play that never allows a win at once."""

    def can_win(board):
        return any(board.play(column).winner for column in board.legal_moves)

    found = []
    while len(found) < count:
        board = Board(width=width, height=height)
        while board and width * height - board.ply > empties:
            choices = [board.play(column) for column in board.legal_moves]
            rng.shuffle(choices)
            board = next((after for after in choices if not can_win(after)), None)
        if board:
            found.append(board)
    return found
