"""Takes a win or an only move unsearched, and tries columns in a random order."""

import random
from math import inf


def shuffled(board):
    return random.sample(board.legal_moves, len(board.legal_moves))


def value(board, player, eval_fn, depth, alpha, beta):
    if depth < 1 or board.is_over:
        return eval_fn(board, player, board.to_move)
    for move in shuffled(board):
        reply = value(board.play(move), player, eval_fn, depth - 1, alpha, beta)
        if board.to_move == player:
            if reply > beta:
                return beta
            alpha = max(alpha, reply)
        else:
            if reply < alpha:
                return alpha
            beta = min(beta, reply)
    return alpha if board.to_move == player else beta


def ab_minimax(board, player, eval_fn, depth_cutoff):
    moves = shuffled(board)
    for move in moves:
        if board.play(move).winner == player or len(moves) == 1:
            return move
    best, alpha = moves[0], -inf
    for move in moves:
        reply = value(board.play(move), player, eval_fn, depth_cutoff - 1, alpha, inf)
        if reply > alpha:
            best, alpha = move, reply
    return best


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
