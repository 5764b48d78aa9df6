import numpy as np

HUMAN, AI = 1, 2
LINES = [
    [(row + i * up, column + i * across) for i in range(4)]
    for row in range(6)
    for column in range(7)
    for up, across in ((0, 1), (1, 0), (1, 1), (-1, 1))
    if 0 <= row + 3 * up < 6 and column + 3 * across < 7
]
CELLS = np.array([[7 * row + column for row, column in line] for line in LINES])


def winner(board):
    products = board.ravel()[CELLS].prod(axis=1).tolist()
    return HUMAN if HUMAN**4 in products else AI if AI**4 in products else None


def score_position(board, piece):
    if won := winner(board):
        return 1000 if won == piece else -1000
    middle = board[:, 3].tolist()
    return middle.count(piece) - middle.count(3 - piece)


def minimax(board, depth, alpha, beta, maximizing):
    columns = [column for column in range(7) if board[5, column] == 0]
    if depth == 0 or winner(board) or not columns:
        return None, score_position(board, AI)
    best, choice = None, None
    for column in columns:
        after = board.copy()
        after[np.count_nonzero(board[:, column]), column] = AI if maximizing else HUMAN
        _, value = minimax(after, depth - 1, alpha, beta, not maximizing)
        if best is None or (value > best if maximizing else value < best):
            best, choice = value, column
        if maximizing:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break
    return choice, best
