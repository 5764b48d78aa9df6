"""The course's detectors, weighted."""

from fourply.course import c4_end, open_columns, open_diagonals, open_rows, other_player


def strength(board, player):
    runs = [open_columns(board, player), *open_rows(board, player), *open_diagonals(board, player)]
    return sum(2 * twos + 9 * threes for twos, threes in runs)


def eval_fn(board, max_player, player_up):
    result = c4_end(board)
    if result == "draw":
        return 0
    if result:
        return 10**6 - board.ply if result == max_player else board.ply - 10**6
    return strength(board, max_player) - strength(board, other_player(max_player))
