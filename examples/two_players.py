"""A game between two players, each an evaluation function and a depth."""

import fourply as fp
from fourply.course import c4_end, create_ab_minimax_player, simple_eval

players = {
    "X": create_ab_minimax_player(fp.Heuristic.load("basic"), 3),
    "O": create_ab_minimax_player(simple_eval, 1),
}

board = fp.Board()
while c4_end(board) is None:
    choose_move = players[board.to_move]
    board = board.play(choose_move(board, board.to_move))

print(board)
print(f"{board.winner or 'Nobody'} wins:", *board.moves)
