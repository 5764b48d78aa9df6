"""Iterative deepening, with the last best move first. It evaluates inner nodes."""

from math import inf


def ab_minimax(board, player, eval_fn, depth_cutoff):
    favourite = {}

    def search(position, depth, alpha, beta, sign):
        if depth == 0 or position.is_over:
            return sign * eval_fn(position, player, position.to_move)
        moves = sorted(position.legal_moves, key=lambda move: move != favourite.get(position))
        favourite[position] = moves[0]
        for move in moves:
            value = -search(position.play(move), depth - 1, -beta, -alpha, -sign)
            if value > alpha:
                alpha, favourite[position] = value, move
            if alpha >= beta:
                break
        return alpha

    for depth in range(1, depth_cutoff + 1):
        search(board, depth, -inf, inf, 1)
    return favourite[board]


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
