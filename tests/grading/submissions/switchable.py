"""Five styles of search, with mistakes that can be switched on in any combination."""

import math

STYLE, BUGS = "hard", ()

INFINITY = 100 if "finite" in BUGS else math.inf
PRUNES = "no-pruning" not in BUGS


def is_leaf(board, depth):
    return depth == 0 or (board.is_over and "plays-on" not in BUGS)


def moves(board):
    if "full-column" in BUGS:
        return range(1, 8)
    return board.legal_moves[:-1] or board.legal_moves if "skips" in BUGS else board.legal_moves


def leaf_value(board, me, eval_fn):
    if "own-wins" in BUGS and board.winner:
        return 10**6 if board.winner == me else -(10**6)
    up = me if "player-up" in BUGS else board.to_move
    if "max-player" in BUGS:
        value = eval_fn(board, "X", up)
    elif "for-mover" in BUGS:
        value = eval_fn(board, board.to_move, up) * (1 if board.to_move == me else -1)
    else:
        value = eval_fn(board, me, up)
    return -value if "negates" in BUGS else value


def create_ab_minimax_player(eval_fn, depth_cutoff):
    def player(root, me):
        table = {}

        def expand(board):
            if "inner" in BUGS:
                leaf_value(board, me, eval_fn)
            return map(board.play, moves(board))

        def hard(board, depth, alpha, beta, is_max):
            if is_leaf(board, depth):
                return leaf_value(board, me, eval_fn)
            for after in expand(board):
                value = hard(after, depth - 1, alpha, beta, not is_max)
                alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
                if alpha > beta and PRUNES and not (is_max and "weak" in BUGS):
                    break
            return alpha if is_max else beta

        def clamped(board, depth, alpha, beta, is_max):
            if is_leaf(board, depth):
                return leaf_value(board, me, eval_fn)
            for after in sorted(expand(board), key=lambda after: abs(after.moves[-1] - 4)):
                value = max(alpha, min(beta, clamped(after, depth - 1, alpha, beta, not is_max)))
                alpha, beta = (value, beta) if is_max else (alpha, value)
                if alpha == beta and PRUNES and not (is_max and "weak" in BUGS):
                    break
            return alpha if is_max else beta

        def soft(board, depth, alpha, beta, is_max):
            if is_leaf(board, depth):
                return leaf_value(board, me, eval_fn)
            best = -INFINITY if is_max else INFINITY
            for after in expand(board):
                value = search(after, depth - 1, alpha, beta, not is_max)
                best = max(best, value) if is_max else min(best, value)
                alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
                if alpha >= beta and PRUNES and not (is_max and "weak" in BUGS):
                    break
            return best

        def cached(board, *rest):
            if (board, rest) not in table:
                table[board, rest] = soft(board, *rest)
            return table[board, rest]

        def negamax(board, depth, alpha, beta, sign):
            if is_leaf(board, depth):
                return sign * leaf_value(board, me, eval_fn)
            best = -INFINITY
            for after in reversed(list(expand(board))):
                best = max(best, -negamax(after, depth - 1, -beta, -max(alpha, best), -sign))
                if best >= beta and PRUNES and not (sign > 0 and "weak" in BUGS):
                    break
            return best

        def signed(board, depth, alpha, beta, is_max):
            if is_max:
                return negamax(board, depth, alpha, beta, 1)
            return -negamax(board, depth, -beta, -alpha, -1)

        forms = {"hard": hard, "clamped": clamped, "soft": soft, "cached": cached}
        search = signed if STYLE == "negamax" else forms[STYLE]
        depth, top = depth_cutoff - ("deep" not in BUGS), -INFINITY
        if "unbound" not in BUGS:
            choice = None if "none" in BUGS else root.legal_moves[0]
        for column in moves(root):
            value = search(root.play(column), depth, top, INFINITY, "swapped" in BUGS)
            if value > top or (value == top and "tie" in BUGS):
                top, choice = value, column
        return choice - 1 if "zero" in BUGS else choice

    return player
