def eval_fn(board, max_player, player_up):
    if board.is_over:
        return 0 if board.winner is None else 1000 if board.winner == max_player else -1000
    stones = [board[4, row] for row in range(1, 7) if board[4, row]]
    return sum(1 if stone == max_player else -1 for stone in stones)


def ab_minimax(board, player, eval_fn, depth_cutoff):
    def value(board, depth, alpha, beta):
        if depth == 0 or board.is_over:
            return eval_fn(board, player, board.to_move)
        for column in board.legal_moves:
            child = value(board.play(column), depth - 1, alpha, beta)
            if board.to_move == player:
                alpha = max(alpha, child)
            else:
                beta = min(beta, child)
            if alpha >= beta:
                break
        return alpha if board.to_move == player else beta

    best, alpha = board.legal_moves[0], -float("inf")
    for column in board.legal_moves:
        child = value(board.play(column), depth_cutoff - 1, alpha, float("inf"))
        if child > alpha:
            best, alpha = column, child
    return best


def create_ab_minimax_player(eval_fn, depth_cutoff):
    return lambda board, player: ab_minimax(board, player, eval_fn, depth_cutoff)
