"""Slow, plain twins of the rules and of minimax. They share no code with the package."""

from itertools import product

OPPONENT = {"X": "O", "O": "X"}
HORIZONTAL, VERTICAL, DIAGONAL = [(1, 0)], [(0, 1)], [(1, 1), (1, -1)]
DIRECTIONS = HORIZONTAL + VERTICAL + DIAGONAL


def walk(cell, direction, steps):
    return tuple((cell[0] + k * direction[0], cell[1] + k * direction[1]) for k in steps)


class Grid:
    """A board as a dict from (column, row) to "X", "O" or ".", rebuilt from its moves alone."""

    def __init__(self, board):
        self.width, self.height, self.connect = board.width, board.height, board.connect
        cells = product(range(1, self.width + 1), range(1, self.height + 1))
        self.cells = dict.fromkeys(cells, ".")
        self.to_move = "X"
        for ply, column in enumerate(board.moves):
            self.cells[column, board.moves[:ply].count(column) + 1] = self.to_move
            self.to_move = OPPONENT[self.to_move]

    def __getitem__(self, cell):
        """None is off the board."""
        return self.cells.get(cell)

    def holding(self, content):
        return [cell for cell in self.cells if self[cell] == content]

    def is_playable(self, cell):
        return self[cell] == "." and self[cell[0], cell[1] - 1] != "."

    def lines(self, directions=DIRECTIONS):
        """Every line that would win."""
        lines = (walk(cell, way, range(self.connect)) for cell in self.cells for way in directions)
        return [line for line in lines if line[-1] in self.cells]

    def completed_lines(self):
        return [line for line in self.lines() if {self[cell] for cell in line} in ({"X"}, {"O"})]

    def runs(self, player, directions=DIRECTIONS):
        """Each unbroken run, left or bottom first, as (the cell before, stones, the cell after)."""
        for first, way in product(self.holding(player), directions):
            before, after = walk(first, way, (-1, 1))
            if self[before] != player:
                stones = [first]
                while self[after] == player:
                    stones.append(after)
                    (after,) = walk(after, way, [1])
                yield before, stones, after


def value(board, eval_fn, depth, max_player):
    """The minimax value, from its definition."""
    if depth == 0 or board.is_over:
        return eval_fn(board, max_player, board.to_move)
    values = [value(board.play(c), eval_fn, depth - 1, max_player) for c in board.legal_moves]
    return max(values) if board.to_move == max_player else min(values)


def column_values(board, eval_fn, depth):
    return {c: value(board.play(c), eval_fn, depth - 1, board.to_move) for c in board.legal_moves}


def mirrored(board):
    moves = [board.width + 1 - column for column in board.moves]
    return type(board)(moves, width=board.width, height=board.height, connect=board.connect)
