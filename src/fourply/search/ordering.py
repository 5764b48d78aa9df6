"""The order in which a search tries moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from fourply.game.board import Board
from fourply.search.textbook import Line, Position
from fourply.support.errors import InputError, suggestion

Order = str | Callable[[Board], Iterable[int]]


@lru_cache(maxsize=4096)
def _from_the_centre(moves: Line, width: int) -> Line:
    return tuple(sorted(moves, key=lambda move: abs(2 * move - width - 1)))


def _centre_first(position: Position) -> Line:
    moves = position.legal_moves
    return _from_the_centre(moves, position.width if isinstance(position, Board) else len(moves))


ORDERS: dict[str, Callable[[Any], Line]] = {
    "left-to-right": attrgetter("legal_moves"),
    "right-to-left": lambda position: position.legal_moves[::-1],
    "centre-first": _centre_first,
}


def move_lister(order: Order) -> Callable[[Any], Line]:
    """A function that lists a position's legal moves in the order asked for."""
    if callable(order):
        return lambda board: _checked(order(board), board)
    name = str(order).replace("center", "centre")
    if name not in ORDERS:
        raise InputError(
            f"Unknown move order {order!r}.{suggestion(name, ORDERS)} "
            f"Choose from {', '.join(ORDERS)}."
        )
    return ORDERS[name]


def _checked(answer: Any, board: Board) -> Line:
    moves = tuple(answer) if isinstance(answer, Iterable) else (answer,)
    if len(moves) != len(board.legal_moves) or set(moves) != set(board.legal_moves):
        raise InputError(
            f"The move order gave {moves} for {board!r}. It must give each of "
            f"{board.legal_moves} once."
        )
    return moves
