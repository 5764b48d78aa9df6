"""A strict fail-hard search, right to left, whose root picks at random among exact values."""

import random
from math import inf


def ab_minimax(board, player, eval_fn, depth_cutoff):
    def value(position, ply, alpha, beta):
        if ply == depth_cutoff or position.is_over:
            return eval_fn(position, str(player), str(position.to_move))
        for column in reversed(position.legal_moves):
            reply = value(position.play(column), ply + 1, alpha, beta)
            if ply % 2:
                beta = min(beta, reply)
            else:
                alpha = max(alpha, reply)
            if alpha > beta:
                break
        return beta if ply % 2 else alpha

    values = {column: value(board.play(column), 1, -inf, inf) for column in board.legal_moves}
    return random.choice([c for c in values if values[c] == max(values.values())])


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
