"""A player that is given every position at once, as an array."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fourply.formats.arrays import to_array
from fourply.game.board import Board
from fourply.game.errors import ColumnFullError, NoSuchColumnError
from fourply.players.function import COUNT_FROM_ONE, name_of
from fourply.support.errors import InputError


def batch_moves(function: Callable[[Any], Any], boards: Sequence[Board], layout: str) -> list[int]:
    """The legal column that `function` chooses on each board."""
    name = name_of(function)
    moves = _columns(function(to_array(boards, layout)), name, len(boards), boards[0].width)
    wrong = [index for index, board in enumerate(boards) if moves[index] not in board.legal_moves]
    if not wrong:
        return moves
    first = wrong[0]
    move, board = moves[first], boards[first]
    is_full = 1 <= move <= board.width
    if 0 in moves or all(m + 1 in b.legal_moves for m, b in zip(moves, boards, strict=True)):
        advice = COUNT_FROM_ONE
    elif is_full:
        advice = "That column is full. Leave out the full columns before you choose."
    else:
        advice = f"Columns count from 1 to {board.width}."
    raise (ColumnFullError if is_full else NoSuchColumnError)(
        f"{name} chose an illegal move on {len(wrong):,} of the {len(boards):,} boards. The first "
        f"is column {move} at index {first}, on {board!r}. {advice}"
    )


def _columns(answer: Any, name: str, count: int, width: int) -> list[int]:
    wanted = f"It must return a column for each of the {count:,} boards, as ints."
    # A tensor has `tolist` wherever it lies, but NumPy can only read one that is on the CPU.
    plain = answer.tolist() if hasattr(answer, "tolist") else answer
    try:
        moves = np.asarray(plain)
    except ValueError:  # its rows differ in length
        moves = np.asarray(None)
    if moves.ndim == 0:
        raise InputError(f"{name} returned {reprlib.repr(answer)}. {wanted}")
    if moves.shape not in ((count,), (count, 1)):
        is_scores = moves.shape == (count, width)
        hint = " For a score for each column, return scores.argmax(axis=1) + 1." * is_scores
        raise InputError(f"{name} returned an array of shape {moves.shape}. {wanted}{hint}")
    if moves.dtype.kind not in "iu":
        raise InputError(f"{name} returned values of type {moves.dtype}. {wanted}")
    return [*map(int, moves.ravel())]
