"""The handout's form: two procedures, fail-hard, and a strict cut-off."""

from math import inf

from fourply.course import c4_end, other_player


def max_value(board, me, eval_fn, depth, alpha, beta):
    if depth == 0 or c4_end(board):
        return eval_fn(board, me, me)
    for move in board.legal_moves:
        alpha = max(alpha, min_value(board.play(move), me, eval_fn, depth - 1, alpha, beta))
        if alpha > beta:
            break
    return alpha


def min_value(board, me, eval_fn, depth, alpha, beta):
    if depth == 0 or c4_end(board):
        return eval_fn(board, me, other_player(me))
    for move in board.legal_moves:
        beta = min(beta, max_value(board.play(move), me, eval_fn, depth - 1, alpha, beta))
        if alpha > beta:
            break
    return beta


def ab_minimax(board, player, eval_fn, depth_cutoff):
    best, alpha = board.legal_moves[0], -inf
    for move in board.legal_moves:
        value = min_value(board.play(move), player, eval_fn, depth_cutoff - 1, alpha, inf)
        if value > alpha:
            best, alpha = move, value
    return best


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
