"""Random positions of the kinds that tell mistakes apart."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from fourply.game.board import Board

COLUMNS = range(1, 8)


def winning_moves(board: Board) -> list[int]:
    return [column for column in board.legal_moves if board.play(column).winner]


def safe_moves(board: Board) -> list[int]:
    """The moves after which the opponent cannot win at once."""
    return [column for column in board.legal_moves if not winning_moves(board.play(column))]


def long_game(chance: Random, plies: int, columns: Sequence[int] = COLUMNS) -> str:
    """That many moves in those columns, with nobody making four."""
    while True:
        board = Board()
        while board.ply < plies:
            choices = [column for column in board.legal_moves if column in columns]
            chance.shuffle(choices)
            after = next((b for b in map(board.play, choices) if not b.winner), None)
            if after is None:
                break
            board = after
        else:
            return "".join(map(str, board.moves))


def narrow_position(chance: Random, open_columns: int) -> str:
    """Some columns full and the rest empty, so that a deep tree is still a small one."""
    full = chance.sample(COLUMNS, len(COLUMNS) - open_columns)
    return long_game(chance, 6 * len(full), full)
