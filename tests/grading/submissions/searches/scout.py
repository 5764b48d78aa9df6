"""Principal variation search: narrow windows first, and a second search when one fails high."""

from math import inf, nextafter


def scout(board, me, eval_fn, depth, alpha, beta):
    if depth == 0 or board.is_over:
        value = eval_fn(board, me, board.to_move)
        return value if board.to_move == me else -value, None
    choice = board.legal_moves[0]
    for number, move in enumerate(board.legal_moves):
        after = board.play(move)
        ceiling = nextafter(alpha, inf) if number else beta
        value = -scout(after, me, eval_fn, depth - 1, -ceiling, -alpha)[0]
        if ceiling <= value < beta:
            value = -scout(after, me, eval_fn, depth - 1, -beta, -alpha)[0]
        if value > alpha:
            alpha, choice = value, move
        if alpha >= beta:
            break
    return alpha, choice


def ab_minimax(board, player, eval_fn, depth_cutoff):
    return scout(board, player, eval_fn, depth_cutoff, -inf, inf)[1]


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
