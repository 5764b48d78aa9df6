"""An evaluation function written against the course API.

python examples/eval_fn.py
fourply best 4453 --eval examples/eval_fn.py
"""

import fourply as fp
from fourply.course import c4_end, open_columns, open_diagonals, open_rows, other_player

WIN = 100_000
ONE_END, BOTH_ENDS = (1, 5), (2, 20)  # what an open two and an open three are worth


def strength(board: fp.Board, player: str) -> int:
    """What one player's open runs are worth."""
    runs = [(open_columns(board, player), ONE_END)]
    for left, right, both in (open_rows(board, player), open_diagonals(board, player)):
        runs += [(left, ONE_END), (right, ONE_END), (both, BOTH_ENDS)]
    return sum(twos * worth[0] + threes * worth[1] for (twos, threes), worth in runs)


def eval_fn(board: fp.Board, max_player: str, player_up: str) -> int:
    """Large is good for `max_player`, whoever is to move."""
    ending = c4_end(board)
    if ending is None:
        return strength(board, max_player) - strength(board, other_player(max_player))
    if ending == "draw":
        return 0
    # An earlier win is worth more. With one flat value, the search may put a win off for ever.
    return WIN - board.ply if ending == max_player else board.ply - WIN


if __name__ == "__main__":
    position = fp.Board("445")
    result = fp.alphabeta(position, eval_fn, depth=4)
    print(position)
    print(f"{position.to_move} plays column {result.move}, with value {result.value}.")
