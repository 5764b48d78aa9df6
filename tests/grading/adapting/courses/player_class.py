import math
import re

FOUR = re.compile(r"([xo])(?:\1{3}|(?:.{6}\1){3}|(?:.{7}\1){3}|(?:.{8}\1){3})")


def winner(rows):
    found = FOUR.search("|".join(map("".join, rows)))
    return found and found[1]


class Player:
    def __init__(self, mark, depth):
        self.mark, self.other, self.depth = mark, "o" if mark == "x" else "x", depth

    def utility(self, rows):
        piece = self.mark
        if won := winner(rows):
            return 1000 if won == piece else -1000
        return sum(1 if row[3] == piece else -1 for row in rows if row[3] != " ")

    def choose(self, rows):
        return self.search(rows, self.depth, -math.inf, math.inf, True)[0]

    def search(self, rows, depth, alpha, beta, maximizing):
        columns = [column for column in range(1, 8) if rows[0][column - 1] == " "]
        if depth == 0 or winner(rows) or not columns:
            return None, self.utility(rows)
        best, choice = None, None
        for column in columns:
            after = [list(row) for row in rows]
            lowest = next(row for row in reversed(after) if row[column - 1] == " ")
            lowest[column - 1] = self.mark if maximizing else self.other
            _, value = self.search(after, depth - 1, alpha, beta, not maximizing)
            if best is None or (value > best if maximizing else value < best):
                best, choice = value, column
            if maximizing:
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            if alpha >= beta:
                break
        return choice, best
