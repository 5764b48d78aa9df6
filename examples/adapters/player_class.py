"""For a course whose program is a player, with lists of text for a board and columns from 1:

Player(mark, depth)
Player.choose(rows) -> column
Player.utility(rows) -> value, for the player's own mark
"""

EVALUATION = "Player.utility"
LAYOUT = "rows from the top"
PIECES = "x", "o"
EMPTY = " "
FIRST_COLUMN = 1


def search(student, position, depth):
    return student.Player(position.piece, depth).choose(position.grid)


def evaluate(student, position):
    return student.Player(position.piece, 1).utility(position.grid)


def grid_and_piece(player, rows):
    return rows, player.mark
