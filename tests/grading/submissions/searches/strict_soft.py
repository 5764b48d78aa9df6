"""Strict and fail-soft, so that ties at the root are real and it may take the last."""

from math import inf


def highest(board, player, eval_fn, left, alpha, beta):
    if not left or board.is_over:
        return eval_fn(board, player, board.to_move)
    most = -inf
    for move in board.legal_moves:
        most = max(most, lowest(board.play(move), player, eval_fn, left - 1, alpha, beta))
        if most > beta:
            return most
        alpha = max(alpha, most)
    return most


def lowest(board, player, eval_fn, left, alpha, beta):
    if not left or board.is_over:
        return eval_fn(board, player, board.to_move)
    least = inf
    for move in board.legal_moves:
        least = min(least, highest(board.play(move), player, eval_fn, left - 1, alpha, beta))
        if least < alpha:
            return least
        beta = min(beta, least)
    return least


def ab_minimax(board, player, eval_fn, depth_cutoff):
    record, choice = -inf, None
    for move in board.legal_moves:
        value = lowest(board.play(move), player, eval_fn, depth_cutoff - 1, record, inf)
        if value >= record:
            record, choice = value, move
    return choice


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
