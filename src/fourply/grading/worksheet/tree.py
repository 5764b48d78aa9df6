"""A student's own position, and the two-ply tree under it.

Students are marked against the position that they were given, so the way that it is chosen is part
of the file format. It uses a hash and the rules alone, and so is the same on every machine.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from fourply.game.board import Board
from fourply.grading.worksheet.settings import Worksheet
from fourply.heuristics.heuristic import Heuristic
from fourply.support.errors import InputError
from fourply.support.text import name_words

COLUMNS = range(1, 8)

_PLIES = (8, 10)  # X is to move, and there are few enough stones to count
_LIKELY_COLUMNS = (1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7)
_MOST_TRIES = 3000
_FEWEST_DIFFERENT_MINIMA = 4
_FEWEST_DETECTORS_AT_WORK = 2


@dataclass(frozen=True)
class OwnTree:
    board: Board
    leaves: tuple[tuple[int, ...], ...]  # by X's column and then O's reply, valued for X
    worked: tuple[int, int]  # the column and reply of the leaf that the student works out
    frequencies: dict[str, int]  # at that leaf

    @property
    def worked_board(self) -> Board:
        return self.board.play(self.worked[0]).play(self.worked[1])

    @property
    def worked_value(self) -> int:
        return self.leaves[self.worked[0] - 1][self.worked[1] - 1]


def tree_for(name: str, worksheet: Worksheet) -> OwnTree:
    """Case, spaces, accents and punctuation in the name make no difference."""
    if not (letters := "".join(name_words(name))):
        raise InputError("Type your name, as your instructor knows it.")
    heuristic, dice = Heuristic(worksheet.tree.weights), _dice(f"{worksheet.edition}\n{letters}")
    for _ in range(_MOST_TRIES):
        board = _drawn(dice)
        if board and _is_quiet(board) and (tree := _instructive(board, heuristic, dice)):
            return tree
    raise InputError(
        "The worksheet's tree.weights give no position with one clear best move. Weigh more "
        "detectors there, with different weights."
    )


def _dice(key: str) -> Iterator[int]:
    for block in count():
        yield from hashlib.sha256(f"{block}\n{key}".encode()).digest()


def _drawn(dice: Iterator[int]) -> Board | None:
    board = Board()
    for _ in range(_PLIES[next(dice) % len(_PLIES)]):
        column = _LIKELY_COLUMNS[next(dice) % len(_LIKELY_COLUMNS)]
        if board.is_over or board.moves.count(column) == board.height - 2:
            return None  # each column keeps room for a move and a reply
        board = board.play(column)
    return None if board.is_over else board


def _is_quiet(board: Board) -> bool:
    """No game ends within the tree, and X cannot force a win just past it."""
    for column in COLUMNS:
        after = board.play(column)
        if after.is_over or any(after.play(reply).is_over for reply in COLUMNS):
            return False
        if all(_can_win(after.play(reply)) for reply in COLUMNS):
            return False
    return True


def _can_win(board: Board) -> bool:
    return any(board.play(column).winner for column in board.legal_moves)


def _instructive(board: Board, heuristic: Heuristic, dice: Iterator[int]) -> OwnTree | None:
    """The tree, if it has one best move, which neither the middle nor the largest leaf gives."""
    leaves = tuple(
        tuple(int(heuristic(board.play(column).play(reply), "X", "X")) for reply in COLUMNS)
        for column in COLUMNS
    )
    minima = list(map(min, leaves))
    best = minima.index(max(minima))
    if (
        minima.count(minima[best]) > 1
        or len(set(minima)) < _FEWEST_DIFFERENT_MINIMA
        or max(leaves[best]) == max(map(max, leaves))
    ):
        return None
    # The middle is the answer now and then, so that ruling it out is no trick either.
    if COLUMNS[best] == 4 and next(dice) % 3:
        return None
    # One of a column's two smallest leaves matters, and says nothing of which move is best.
    column = next(dice) % len(COLUMNS)
    reply = sorted(range(len(COLUMNS)), key=leaves[column].__getitem__)[next(dice) % 2]
    worked = COLUMNS[column], COLUMNS[reply]
    seen = heuristic.explain(board.play(worked[0]).play(worked[1]), "X")
    frequencies = {each.feature: each.frequency for each in seen}
    if sum(map(bool, frequencies.values())) < _FEWEST_DETECTORS_AT_WORK:
        return None
    return OwnTree(board, leaves, worked, frequencies)
