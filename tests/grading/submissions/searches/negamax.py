"""Negamax, from the centre outwards."""

INFINITY = float("inf")


def columns(board):
    return sorted(board.legal_moves, key=lambda column: abs(column - 4))


def negamax(board, root, eval_fn, depth, alpha, beta):
    if depth == 0 or board.is_over:
        colour = 1 if board.to_move == root else -1
        return colour * eval_fn(board, max_player=root, player_up=board.to_move)
    for column in columns(board):
        score = -negamax(board.play(column), root, eval_fn, depth - 1, -beta, -alpha)
        if score >= beta:
            return beta
        alpha = max(alpha, score)
    return alpha


def ab_minimax(board, player, eval_fn, depth_cutoff):
    top, choice = -INFINITY, columns(board)[0]
    for column in columns(board):
        score = -negamax(board.play(column), player, eval_fn, depth_cutoff - 1, -INFINITY, -top)
        if score > top:
            top, choice = score, column
    return choice


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
