"""Boards as NumPy arrays, and back. NumPy is loaded by the first call."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fourply.formats.boards.layouts import layout_named
from fourply.game.board import Board
from fourply.game.geometry import STANDARD, Geometry
from fourply.support.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def to_array(boards: Board | Iterable[Board], layout: str) -> NDArray[np.int8]:
    """One board as an int8 array, or many along a new first axis.

    - "kaggle": (height, width), top row first. 1 is X, 2 is O and 0 is empty.
    - "signed": the same, but +1 is X and -1 is O.
    - "mover": the same, but +1 is the side to move and -1 is its opponent.
    - "pettingzoo": (height, width, 2), top row first. The planes are the mover and its opponent.
    - "openspiel": (3, height, width), bottom row first. The planes are X, O and empty.

    >>> to_array(Board("121", width=3, height=2), "mover").tolist()
    [[-1, 0, 0], [-1, 1, 0]]
    """
    from fourply.formats.boards.array_writing import array_of

    chosen = layout_named(layout)
    if isinstance(boards, Board):
        return array_of([boards], boards.geometry, chosen).squeeze(0)
    return array_of(*boards_of_one_size(boards), chosen)


def from_array(array: Any, layout: str, *, connect: int = 4) -> Board | list[Board]:
    """The board that an array holds, or a list of the boards along its first axis.

    It takes what `to_array` gives, in any integer or float type or as lists. It also takes 7×6
    boards that are flat, and PettingZoo's whole observations. A board's `moves` are one legal
    order, of maybe many.

    >>> from_array([[1, 0, 0], [1, 2, 0]], "kaggle")
    Board('121', width=3, height=2)
    """
    from fourply.formats.boards.array_reading import BoardArray

    source = BoardArray(array, layout_named(layout), connect)
    boards = [source.board(index) for index in range(len(source))]
    source.warn_if_view_is_unsure()
    return boards[0] if source.is_single else boards


def boards_of_one_size(boards: object) -> tuple[list[Board], Geometry]:
    if isinstance(boards, str) or not isinstance(boards, Iterable):
        raise InputError(f'Expected a Board, such as Board("4453"), or many, not {boards!r:.40}.')
    listed = list(boards)
    for index, board in enumerate(listed):
        if not isinstance(board, Board):
            raise InputError(
                f'Index {index} holds {board!r:.40}. It should be a Board, such as Board("4453").'
            )
        if board.geometry is not listed[0].geometry:
            raise InputError(
                f"The board at index {index} is {board.geometry}, and those before it are "
                f"{listed[0].geometry}. Give each size a call of its own."
            )
    return listed, listed[0].geometry if listed else STANDARD
