"""One fail-soft procedure that cuts on equality and also returns the move."""

import math


def search(board, me, eval_fn, depth, alpha, beta):
    if board.is_over or depth <= 0:
        return eval_fn(board, me, board.to_move), None
    maximising = board.to_move == me
    best, choice = None, None
    for column in board.legal_moves:
        value, _ = search(board.play(column), me, eval_fn, depth - 1, alpha, beta)
        if best is None or (value > best if maximising else value < best):
            best, choice = value, column
        if maximising:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best, choice


def ab_minimax(board, player, eval_fn, depth_cutoff):
    return search(board, player, eval_fn, depth_cutoff, -math.inf, math.inf)[1]


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
