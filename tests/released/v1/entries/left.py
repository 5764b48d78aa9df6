def player(board, player):
    return board.legal_moves[0]
