"""Exact scores: 0 for a draw, and otherwise larger the sooner the side to move wins."""

from __future__ import annotations

from collections.abc import Mapping

from fourply.game.board import Board
from fourply.game.geometry import COMPILED_BITS, COMPILED_LINES, STANDARD, Geometry
from fourply.support.errors import InputError

BEYOND_ANY_SCORE = 64


def final_score(board: Board) -> int:
    """What a finished game's last move earned, seen from the other side."""
    return -((board.geometry.size + 2 - board.ply) // 2) if board.winner else 0


def last_ply(board: Board, score: int) -> int:
    """The number of the move with which perfect play ends a game that has this score."""
    size = board.geometry.size
    if score == 0:
        return size
    latest = size + 2 - 2 * abs(score)
    winner_parity = (board.ply + (score > 0)) % 2
    return latest - (latest - winner_parity) % 2


def moves_left(board: Board, score: int) -> int:
    """How many more stones the winner plays."""
    return (last_ply(board, score) - board.ply + 1) // 2


def best_columns(board: Board, scores: Mapping[int, float]) -> list[int]:
    """Those with the highest score, the most central first."""
    top = max(scores.values(), default=0)
    return [column for column in board.geometry.centre_first if scores.get(column) == top]


def outcome_of(score: int) -> int:
    return (score > 0) - (score < 0)


def may_be_out_of_reach(geometry: Geometry, stones: int) -> bool:
    """Whether more ways to play on are left than the whole 7x6 game has, by a rough count."""
    return bool(geometry.width ** (geometry.size - stones) > STANDARD.width**STANDARD.size)


def kernel_limit(geometry: Geometry) -> str:
    """The limit that keeps a board from the kernels."""
    if geometry.connect not in COMPILED_LINES:
        return f"It needs lines of {COMPILED_LINES[0]} to {COMPILED_LINES[-1]}."
    return f"It needs width x (height + 1) of at most {COMPILED_BITS}."


def require_solvable(geometry: Geometry) -> Geometry:
    if not geometry.fits_kernels:
        raise InputError(
            f"The solver cannot take this board ({geometry}). {kernel_limit(geometry)}"
        )
    return geometry
