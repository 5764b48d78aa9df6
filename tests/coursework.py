"""Submissions and downloads for the tests of `grade` and `kit`."""

import io
import zipfile
from pathlib import Path

EVALUATION = (Path(__file__).parents[1] / "examples" / "eval_fn.py").read_text("utf-8")
SEARCH = """

def ab_minimax(board, player, eval_fn, depth_cutoff):
    def value(board, depth, alpha, beta):
        if depth == 0 or board.is_over:
            return eval_fn(board, player, board.to_move)
        for column in board.legal_moves:
            child = value(board.play(column), depth - 1, alpha, beta)
            if board.to_move == player:
                alpha = max(alpha, child)
            else:
                beta = min(beta, child)
            if alpha >= beta:
                break
        return alpha if board.to_move == player else beta

    best, alpha = board.legal_moves[0], -float("inf")
    for column in board.legal_moves:
        child = value(board.play(column), depth_cutoff - 1, alpha, float("inf"))
        if child > alpha:
            best, alpha = column, child
    return best
"""
WRAPPER = """

def create_ab_minimax_player(eval_fn, depth_cutoff):
    return lambda board, player: ab_minimax(board, player, eval_fn, depth_cutoff)
"""
CORRECT = EVALUATION + SEARCH + WRAPPER
UNPRUNED = CORRECT.replace("if alpha >= beta:", "if False:")

# Few positions and games, and full points for any play at all.
QUICK_RUBRIC = """
[strength.accuracy]
positions = 20
zero-at = 0
full-at = 0

[strength.games]
levels = [1]
pairs = 1
zero-at = 0
full-at = 0
"""


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_tree(folder, files):
    """A name that ends in a slash is an empty folder."""
    for name, content in files.items():
        path = Path(folder, name)
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)
