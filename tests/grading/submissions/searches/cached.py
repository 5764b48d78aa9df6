"""The strict form with cached successors and values, so boards arrive by other move orders."""

from functools import cache
from math import inf


def ab_minimax(board, player, eval_fn, depth_cutoff):
    @cache
    def successors(position):
        return [(move, position.play(move)) for move in position.legal_moves]

    @cache
    def leaf(position):
        return eval_fn(position, player, position.to_move)

    def search(position, depth, alpha, beta):
        if depth == 0 or not successors(position):
            return leaf(position), None
        mine, choice = position.to_move == player, position.legal_moves[0]
        for move, after in successors(position):
            value = search(after, depth - 1, alpha, beta)[0]
            if mine and value > alpha:
                alpha, choice = value, move
            elif not mine and value < beta:
                beta = value
            if alpha > beta:
                break
        return alpha if mine else beta, choice

    return search(board, depth_cutoff, -inf, inf)[1]


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
