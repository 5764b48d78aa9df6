"""A class with a transposition table of bounds, which it keeps from move to move."""

from math import inf


class Player:
    def __init__(self, eval_fn, depth):
        self.eval_fn, self.depth, self.table = eval_fn, depth, {}

    def __call__(self, board, player):
        self.me = player
        choice, alpha = board.legal_moves[0], -inf
        for move in board.legal_moves:
            value = self.value(board.play(move), self.depth - 1, alpha, inf)
            if value > alpha:
                choice, alpha = move, value
        return choice

    def value(self, board, depth, alpha, beta):
        key = board, depth, self.me
        low, high = self.table.get(key, (-inf, inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        if depth == 0 or board.is_over:
            low = high = best = self.eval_fn(board, self.me, board.to_move)
        else:
            alpha, beta = max(alpha, low), min(beta, high)
            best = self.best_reply(board, depth, alpha, beta)
            low, high = best if best > alpha else low, best if best < beta else high
        self.table[key] = low, high
        return best

    def best_reply(self, board, depth, alpha, beta):
        mine = board.to_move == self.me
        best = -inf if mine else inf
        for move in board.legal_moves:
            value = self.value(board.play(move), depth - 1, alpha, beta)
            best = max(best, value) if mine else min(best, value)
            alpha, beta = (max(alpha, best), beta) if mine else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best


def create_ab_minimax_player(eval_fn, depth_cutoff):
    return Player(eval_fn, depth_cutoff)
