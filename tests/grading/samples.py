"""Submissions for the checker's tests. A faulty one is a correct one with an edit or two."""

from pathlib import Path

from fourply.grading import checker
from fourply.grading.conventions import Conventions
from fourply.players.bundle import bundle_of

FOLDER = Path(__file__).with_name("submissions")
SEARCHES = {path.stem: path.read_text() for path in sorted(FOLDER.glob("searches/*.py"))}
EVALUATIONS = {path.stem: path.read_text() for path in sorted(FOLDER.glob("evaluations/*.py"))}
USE_INNER_NODES = ("deepening", "ordering")


def check(source, name, *, allow_inner_nodes=False, **options):
    options.setdefault("conventions", Conventions(allow_inner_nodes))
    return checker.check(bundle_of(name, source), **options)


def submission(style, *edits):
    """A file with this search or evaluation, after each `old, new` pair of edits."""
    source = {**SEARCHES, **EVALUATIONS}[style]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, f"{old!r} is not in {style}"
        source = source.replace(old, new)
    other = EVALUATIONS["weighted"] if style in SEARCHES else SEARCHES["negamax"]
    return f"{source}\n\n{other}".encode()


_LIBRARY = "def ab_minimax(board, player, eval_fn, depth_cutoff):\n"
_RUNS = "strength(board, max_player) - strength(board, other_player(max_player))"
_STOP = "        if alpha > beta:\n            break\n"

# ruff: noqa: E501
# fmt: off
FAULTY = {
    "wrong-max-player": [
        ("course", "eval_fn(board, me, other_player(me))", "eval_fn(board, other_player(me), me)"),
        ("strict_soft", "eval_fn(board, player,", "eval_fn(board, board.to_move,"),
        ("fail_soft", "eval_fn(board, me,", "eval_fn(board, 'X',"),
    ],
    "wrong-player-up": [
        ("course", "other_player(me))", "me)"),
        ("stack", "player, after.to_move", "player, top.board.to_move"),
    ],
    "negamax-leaves": [
        ("negamax", "colour * eval_fn(board, max_player=root", "eval_fn(board, board.to_move"),
        ("course", "eval_fn(board, me, other_player(me))", "-eval_fn(board, board.to_move, board.to_move)"),
    ],
    "swapped-max-min": [
        ("course", "value = min_value(", "value = max_value("),
        ("table", "board.to_move == self.me", "board.to_move != self.me"),
    ],
    "finite-infinity": [
        ("course", "from math import inf", "inf = 100"),
        ("fail_soft", "math.inf", "1000"),
        ("negamax", 'float("inf")', "999999"),
        ("full_window", "from math import inf", "from sys import maxsize as inf"),
        ("strict_soft", "most = -inf", "most = -99999"),
        ("strict_soft", "from math import inf", "inf = 10**6"),
        ("table", "board.legal_moves[0], -inf", "-1, -1e9"),
        ("course", "board.legal_moves[0], -inf", "board.legal_moves[0], 0"),
        ("course", "board.legal_moves[0], -inf", "None, 0"),
    ],
    "negates-value": [
        ("negamax", "colour * ", ""),
        ("course", "return eval_fn(board, me, me)", "return -eval_fn(board, me, me)"),
        ("strict_soft", "return eval_fn", "return -eval_fn"),
        ("fail_soft", "board.to_move == me", "board.to_move != me"),
    ],
    "depth-off-by-one": [
        ("course", "depth_cutoff - 1", "depth_cutoff"),
        ("fail_soft", "depth <= 0", "depth <= 1"),
        ("full_window", "ply == depth_cutoff", "ply > depth_cutoff"),
        ("strict_soft", "left - 1", "left"),
        ("fail_soft", "depth - 1", "depth - 2"),
    ],
    "misses-game-end": [
        ("course", " or c4_end(board)", ""),
        ("fail_soft", "board.is_over or ", ""),
        ("strict_soft", "board.is_over", "board.winner"),
        ("fail_soft", "board.to_move), None", "board.to_move) * (depth + 1), None"),
        ("course", "    if depth == 0 or c4_end(board):\n        return eval_fn(board, me, me)",
         "    if board.winner:\n        return -inf\n"
         "    if depth == 0 or c4_end(board):\n        return eval_fn(board, me, me)"),
        ("negamax", "    if depth == 0 or",
         "    if board.is_over and not board.winner:\n        return 0\n    if depth == 0 or"),
        ("full_window", " or position.is_over", "", "reversed(position.legal_moves)",
         "[c for c in range(1, 8) if not position[c, 6]]"),
    ],
    "evaluates-inner-node": [
        ("deepening",),
        ("ordering",),
        ("fail_soft", "    if board.is_over", "    eval_fn(board, me, board.to_move)\n    if board.is_over"),
    ],
    "no-pruning": [
        ("course", _STOP, ""),
        ("cached", "if alpha > beta:", "if False:", "    def search", "    @cache\n    def search",
         "depth - 1, alpha, beta", "depth - 1, -inf, inf"),
        ("fail_soft", "depth - 1, alpha, beta", "depth - 1, -math.inf, math.inf"),
        ("strict_soft", "if most > beta", "if False", "if least < alpha", "if False", "        most = max(",
         "        lowest(board.play(move), player, eval_fn, left - 1, alpha, beta)\n        most = max("),
    ],
    "weak-pruning": [
        ("negamax", "-beta, -alpha", "-INFINITY, -alpha", "return beta", "return score",
         "    for column in columns(board):\n        score = -negamax(board.play(column), root",
         "    alpha = -INFINITY\n"
         "    for column in columns(board):\n        score = -negamax(board.play(column), root"),
        ("strict_soft", "left - 1, alpha, beta))\n        if most", "left - 1, most, inf))\n        if most",
         "left - 1, alpha, beta))\n        if least", "left - 1, -inf, least))\n        if least"),
        ("course", _STOP + "    return alpha", "    return alpha"),
        ("course", _STOP + "    return beta", "    return beta"),
        ("fail_soft", "depth - 1, alpha, beta", "depth - 1, alpha, math.inf"),
        ("fail_soft", "depth - 1, alpha, beta", "depth - 1, -math.inf, beta"),
    ],
    "tie-from-bound": [
        ("course", "if value > alpha", "if value >= alpha"),
        ("negamax", "if score > top", "if score >= top"),
        ("strict_soft", "most > beta", "most >= beta", "least < alpha", "least <= alpha"),
        ("shortcuts", "if reply > alpha:", "if reply > alpha or reply == alpha and random.random() < 0.5:"),
    ],
    "no-move-when-lost": [
        ("course", "board.legal_moves[0], -inf", "None, -inf"),
        ("negamax", "columns(board)[0]", "4"),
        ("table", "choice, alpha = board.legal_moves[0], -inf", "alpha = -inf"),
        ("fail_soft", "best, choice = None, None", "best = -math.inf if maximising else math.inf"),
    ],
    "illegal-move": [
        ("fail_soft", "math.inf)[1]", "math.inf)"),
        ("fail_soft", "math.inf)[1]", "math.inf)[0]"),
        ("course", "for move in board.legal_moves", "for move in range(1, 8)"),
        ("negamax", "return choice", "return str(choice)"),
    ],
    "zero-based-move": [
        ("course", "return best", "return best - 1"),
        ("full_window", "random.choice([c for", "random.choice([c - 1 for"),
        ("fail_soft", "in board.legal_moves", "in range(7)"),
        ("negamax", "return choice", "return board.legal_moves.index(choice)"),
    ],
    "ignores-eval-fn": [
        ("course", "c4_end, other", "c4_end, simple_eval, other", "return eval_fn(", "return simple_eval("),
        ("table", "best = self.eval_fn(", "best = eval_fn("),
    ],
    "uses-library-search": [
        ("course", "return ab_minimax(", "from fourply.course import ab_minimax\n        return ab_minimax("),
        ("stack", _LIBRARY, _LIBRARY + "    import fourply\n"
         "    return fourply.minimax(board, eval_fn, depth_cutoff).move\n"),
        ("cached", _LIBRARY, _LIBRARY + "    import fourply\n    return fourply.Engine().search(board).move\n"),
        ("runs", _RUNS, "__import__('fourply').Solver().solve(board)"),
        ("weighted", "eval_fn = ", "eval_fn = Heuristic.load('strong') or "),
    ],
    "wrong-move": [
        ("course", "beta = min(beta, max_value(", "beta = min(beta, min_value(", "other_player(me))",
         "board.to_move)"),
        ("fail_soft", "alpha >= beta", "alpha <= beta"),
        ("negamax", "top, choice = score, column", "choice = column"),
        ("negamax", "-beta, -alpha", "-alpha, -beta"),
        ("table", "low, high = best if best > alpha else low, best if best < beta else high",
         "low = high = best"),
        ("table", "if best < beta else", "if best <= beta else"),
        ("table", "            return high", "            return low"),
        ("table", "key = board, depth, self.me", "key = board"),
        ("table", "depth, {}", "depth, TABLE", "class Player", "TABLE = {}\n\n\nclass Player"),
        ("course", "return eval_fn(board, me, me)", "return round(eval_fn(board, me, me), 0)"),
    ],
    "ignores-max-player": [
        ("runs", _RUNS, "strength(board, 'X') - strength(board, 'O')"),
        ("centre", "from_player_up(for_mover)", "lambda board, _, up: for_mover(board, up)"),
    ],
    "wrong-sign": [
        ("runs", "result == max_player", "result != max_player"),
        ("foresight", "player_up == max_player", "player_up != max_player"),
    ],
    "not-reflexive": [
        ("runs", "- strength(", "- 2 * strength("),
        ("foresight", "-sign * 500", "500 if sign < 0 else -900"),
        ("runs", "else board.ply - 10**6", "else 0"),
    ],
    "win-not-dominant": [
        ("runs", "10**6", "60"),
        ("centre", "if board.winner:", "if False:"),
        ("foresight", "    sign = ", "    return 0\n    sign = "),
    ],
    "not-a-number": [
        ("runs", "return " + _RUNS, _RUNS),
        ("centre", "return total", "return str(total)"),
    ],
    "no-value-on-some-boards": [
        ("runs", "return 0", "return None"),
        ("centre", "-math.inf", "math.inf - math.inf"),
    ],
    "not-deterministic": [
        ("runs", _RUNS, _RUNS + " + __import__('random').random()"),
        ("centre", "total = 0.1", "global total", "import math", "import math\ntotal = 0"),
    ],
    "load-error": [
        ("course", "def ab_minimax(board, player, eval_fn, depth_cutoff):", "def ab_minimax()"),
        ("negamax", 'float("inf")', "float(input())"),
        ("runs", "from fourply.course", "from my_helpers"),
    ],
    "missing-function": [
        ("table", "create_ab_minimax_player", "create_player"),
        ("runs", "def eval_fn", "def evaluate"),
    ],
    "crash": [
        ("fail_soft", "best is None or ", ""),
        ("centre", "range(1, 7)", "range(1, 8)"),
        ("table", "return Player(", "Player("),
        ("stack", "killers = {}", "__import__('os')._exit(3)"),
    ],
    "timeout": [
        ("course", "    return best", "    while True:\n        pass"),
        ("centre", "    return total", "    while total:\n        pass"),
        ("negamax", "INFINITY = ", "while True:\n    INFINITY = "),
    ],
}
# fmt: on
