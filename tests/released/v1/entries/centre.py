def eval_fn(board, max_player, player_up):
    if board.is_over:
        return 0 if board.winner is None else 1000 if board.winner == max_player else -1000
    stones = [board[4, row] for row in range(1, 7) if board[4, row]]
    return sum(1 if stone == max_player else -1 for stone in stones)
