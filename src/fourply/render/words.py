"""Values and positions in the words that people are shown."""

from __future__ import annotations

import re
from decimal import Decimal
from math import inf
from numbers import Integral

from fourply.game.board import Board
from fourply.heuristics.values import moves_to_win
from fourply.search.result import SearchResult
from fourply.search.trace import TraceNode

# Control characters but the newline, those that reorder or break a line, and undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_RELATIONS = {"exact": "=", "upper": "≤", "lower": "≥"}


def printable(text: str) -> str:
    """Users' text, with whatever could disturb its surroundings spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def number_text(number: float, *, signed: bool = False) -> str:
    """A number without the noise of float arithmetic: 0.3, not 0.30000000000000004.

    >>> number_text(-12 * 10**20), number_text(10**20 + 1)
    ('-1.2e+21', '100000000000000000001')
    """
    sign = "-" if number < 0 else "+" if signed and number > 0 else ""
    size = abs(number)
    if size == inf:
        return f"{sign}∞"
    if not isinstance(size, Integral):
        return f"{sign}{float(size):.10g}"
    ends_in_many_zeros = str(size).endswith("0" * 16)
    return f"{sign}{Decimal(str(size)).normalize():g}" if ends_in_many_zeros else f"{sign}{size}"


def elo_text(elo: float) -> str:
    return number_text(elo if abs(elo) == inf else round(elo), signed=True)


def forced_win_text(value: float, root: Board, is_max: bool = True) -> str | None:
    """Who wins and in how many of their moves, if that is what a search from `root` found."""
    moves = moves_to_win(value, root)
    if moves is None:
        return None
    return f"{root.to_move if (value > 0) == is_max else root.to_move.opponent} wins in {moves}"


def value_text(value: float, root: Board | None, is_max: bool = True) -> str:
    """A value found by a search from `root`, which is None in a tree of numbers.

    `is_max` is False where the root is a MIN node of some larger tree.

    >>> value_text(10**12 - 7, Board("4455")), value_text(-2.5, Board("4455"))
    ('X wins in 2', '-2.5')
    """
    return (root and forced_win_text(value, root, is_max)) or number_text(value)


def node_value_text(node: TraceNode, root: Board | None, is_max: bool = True) -> str:
    """A leaf's value, or what an inner node's search proved: `= 3`, `≤ 3` or `≥ 3`."""
    value = value_text(node.value, root, is_max)
    return f"{_RELATIONS[node.bound]} {value}" if node.children else value


def window_texts(node: TraceNode, root: Board | None, is_max: bool = True) -> tuple[str, str]:
    """The alpha and beta that a node was called with."""
    alpha, beta = (value_text(end, root, is_max) for end in (node.alpha, node.beta))
    return f"α = {alpha}", f"β = {beta}"


def status_text(board: Board) -> str:
    if board.winner:
        return f"{board.winner} has won"
    return "The game is drawn" if board.is_over else f"{board.to_move} to move"


def count_text(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def work_text(result: SearchResult) -> str:
    return f"{count_text(result.nodes, 'node')}, {count_text(result.leaves, 'leaf', 'leaves')}"


def duration_text(seconds: float) -> str:
    """A rough length of time.

    >>> duration_text(9000), duration_text(1e30)
    ('about 2 hours', 'over a million years')
    """
    year = 365 * 86400
    if seconds > 1e6 * year:
        return "over a million years"
    units = (("year", year), ("day", 86400), ("hour", 3600), ("minute", 60))
    name, size = next((unit for unit in units if seconds >= 2 * unit[1]), ("second", 1))
    return f"about {count_text(max(1, round(float(f'{seconds / size:.2g}'))), name)}"
