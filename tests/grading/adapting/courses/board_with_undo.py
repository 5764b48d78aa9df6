import math


class Board:
    def __init__(self):
        self.cells = [[None] * 6 for _ in range(7)]
        self.played = []

    def turn(self):
        return ("red", "yellow")[len(self.played) % 2]

    def columns(self):
        return [column for column in range(7) if self.cells[column][5] is None]

    def drop(self, column):
        row = self.cells[column].index(None)
        self.cells[column][row] = self.turn()
        self.played.append((column, row))

    def undo(self):
        column, row = self.played.pop()
        self.cells[column][row] = None

    def winner(self):
        for column, row in self.played[-1:]:
            colour = self.cells[column][row]
            for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
                length = 1
                for way in (1, -1):
                    c, r = column + way * across, row + way * up
                    while 0 <= c < 7 and 0 <= r < 6 and self.cells[c][r] == colour:
                        length, c, r = length + 1, c + way * across, r + way * up
                if length >= 4:
                    return colour
        return None


def heuristic(board, piece):
    if won := board.winner():
        return 1000 if won == piece else -1000
    return sum(1 if cell == piece else -1 for cell in board.cells[3] if cell)


def alphabeta(board, me, depth, alpha, beta):
    columns, maximizing = board.columns(), board.turn() == me
    if depth == 0 or board.winner() or not columns:
        return None, heuristic(board, me)
    best, choice = None, None
    for column in columns:
        board.drop(column)
        _, value = alphabeta(board, me, depth - 1, alpha, beta)
        board.undo()
        if best is None or (value > best if maximizing else value < best):
            best, choice = value, column
        if maximizing:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break
    return choice, best


def best_move(board, depth):
    return alphabeta(board, board.turn(), depth, -math.inf, math.inf)[0]
