"""Exact scores by trying everything: the solver's naive twin."""

from functools import cache

from fourply import Board

# Positions of some hundred thousand nodes: enough to start threads. bitbully gave the scores.
HARD = {
    "256653555231": 3,
    "7246726116": 5,
    "515526241111": -1,
    "3177452313223": 3,
    "6121152463442": -3,
    "372767715443": 3,
    "27244112417": -4,
    "277734647551": 4,
    "46115555274": -3,
    "6211716336": 4,
}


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


def quiet_endgames(rng, width, height, empties, count, connect=4):
    """Positions with so many empty cells, from random play that never allows a win at once."""

    def can_win(board):
        geometry = board.geometry
        return geometry.playable(board.filled) & geometry.threats(board.mover_stones, board.filled)

    found, board = [], Board(width=width, height=height, connect=connect)
    while len(found) < count:
        moves = rng.sample(board.legal_moves, len(board.legal_moves))
        after = next((after for after in map(board.play, moves) if not can_win(after)), None)
        kept = 0
        if after is None:  # on a large board most games get stuck, so do not start afresh
            kept = max(0, board.ply - round(1 + rng.expovariate(1 / 6)))
        elif width * height - after.ply > empties:
            board = after
            continue
        else:
            found.append(after)
        board = Board(board.moves[:kept], width=width, height=height, connect=connect)
    return found
