"""For a course with one board that is changed in place:

Board(), with drop(column), undo() and cells[column][row]
best_move(board, depth) -> column, for the side to move
heuristic(board, colour) -> value
"""

EVALUATION = "heuristic"
LAYOUT = "columns from the bottom"
PIECES = "red", "yellow"
EMPTY = None


def search(student, position, depth):
    return student.best_move(board_of(student, position), depth)


def evaluate(student, position):
    return student.heuristic(board_of(student, position), position.piece)


def grid_and_piece(board, colour):
    return board.cells, colour


def board_of(student, position):
    board = student.Board()
    for column, _ in position.moves:
        board.drop(column)
    return board
