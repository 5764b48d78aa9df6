"""A student's program with a few lines of ours round it, which decide how it plays."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import PurePath

from fourply.heuristics.values import WIN
from fourply.players.bundle import Bundle
from fourply.players.neighbours import NEVER_HELPERS

_WRAPPER = "--own-search"  # the new main file's name
_WRAPPER_PLACE = re.compile(rf'(?m)^  File "{_WRAPPER}", .*\n(    .*\n)*|{_WRAPPER}(, line \d+)?: ')
_EMPTY_TRACEBACK = re.compile(r"\n\nTraceback \(most recent call last\):\n\w.*")
_OWN_SEARCH = """\
student = __import__({module!r})
if not (hasattr(student, "create_ab_minimax_player") and hasattr(student, "eval_fn")):
    raise NameError("To play its own search, it must define create_ab_minimax_player and eval_fn.")
player = student.create_ab_minimax_player(student.eval_fn, {depth})
"""
_WIN_VALUES = f"""

def eval_fn(board, max_player, player_up, unfinished=eval_fn):
    if not board.is_over:
        return unfinished(board, max_player, player_up)
    if not board.winner:
        return 0
    return ({WIN} - board.ply) * (1 if board.winner == max_player else -1)
"""


def with_own_search(bundle: Bundle, depth: int) -> Bundle:
    """The program behind a new main file, whose `player` calls the program's search."""
    module = re.sub(r"[^\w ()+-]", "_", PurePath(bundle.name).stem)
    if module in NEVER_HELPERS:  # such as code.py, where Python's own would be imported
        module += "_"
    files = dict(bundle.files) | {f"{module}.py": bundle.source.encode(errors="replace")}
    source = _OWN_SEARCH.format(module=module, depth=depth)
    return Bundle(_WRAPPER, source, tuple(sorted(files.items())))


def without_wrapper(message: str) -> str:
    """For a student, who never saw that main file or the option that it is named after."""
    return _EMPTY_TRACEBACK.sub("", _WRAPPER_PLACE.sub("", message))


def with_win_values(bundle: Bundle) -> Bundle:
    """For a course whose searches value a finished game themselves, so that eval_fn need not."""
    return replace(bundle, source=bundle.source + _WIN_VALUES)
