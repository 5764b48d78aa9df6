"""The strict form, with every node's moves sorted by eval_fn. It evaluates inner nodes."""

from math import inf


def ab_minimax(board, player, eval_fn, depth_cutoff):
    def look(position):
        return eval_fn(position, player, position.to_move)

    def search(position, depth, alpha, beta):
        if depth == 0 or position.is_over:
            return look(position), None
        mine = position.to_move == player
        moves = sorted(position.legal_moves, key=lambda m: look(position.play(m)), reverse=mine)
        choice = moves[0]
        for move in moves:
            value = search(position.play(move), depth - 1, alpha, beta)[0]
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
