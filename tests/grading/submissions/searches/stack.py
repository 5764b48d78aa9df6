"""No recursion: an explicit stack, with killer moves tried first."""

from math import inf
from types import SimpleNamespace


def ab_minimax(board, player, eval_fn, depth_cutoff):
    killers = {}

    def frame(position, alpha, beta):
        moves = sorted(position.legal_moves, key=lambda move: move == killers.get(position.ply))
        return SimpleNamespace(board=position, moves=moves, window=[alpha, beta], best=moves[-1])

    stack, value = [frame(board, -inf, inf)], None
    while True:
        top, side = stack[-1], (len(stack) - 1) % 2
        if value is not None and (value < top.window[1] if side else value > top.window[0]):
            top.window[side], top.best = value, top.move
        if not top.moves or top.window[0] >= top.window[1]:
            killers[top.board.ply], value = top.best, top.window[side]
            stack.pop()
            if not stack:
                return top.best
            continue
        top.move = top.moves.pop()
        after = top.board.play(top.move)
        if after.is_over or len(stack) == depth_cutoff:
            value = eval_fn(after, player, after.to_move)
        else:
            value = None
            stack.append(frame(after, *top.window))


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def ab_minimax_player(board, player):
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player
