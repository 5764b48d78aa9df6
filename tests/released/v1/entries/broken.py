def player(board, player):
    return 0
