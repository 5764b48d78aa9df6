"""The same program as the others here, in Fourply's own interface."""

import math


def eval_fn(board, piece, player_up):
    if won := board.winner:
        return 1000 if won == piece else -1000
    return sum(1 if board[4, row] == piece else -1 for row in range(1, 7) if board[4, row])


def search(board, me, evaluate, depth, alpha, beta):
    columns, maximizing = list(board.legal_moves), board.to_move == me
    if depth == 0 or board.winner or board.ply == 42:
        return None, evaluate(board, me, board.to_move)
    best, choice = None, None
    for column in columns:
        _, value = search(board.play(column), me, evaluate, depth - 1, alpha, beta)
        if best is None or (value > best if maximizing else value < best):
            best, choice = value, column
        if maximizing:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break
    return choice, best


def create_ab_minimax_player(evaluate, depth):
    return lambda board, me: search(board, me, evaluate, depth, -math.inf, math.inf)[0]
