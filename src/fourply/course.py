"""What an assignment is written against. Players are "X" and "O".

>>> from fourply import Board
>>> board = Board("53636665536")
>>> open_columns(board, "O")
(0, 1)
>>> ab_minimax(board, "O", simple_eval, 1)
3
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from fourply.game.board import Board, require_board, require_unfinished, stones_of
from fourply.game.geometry import FALLING, HORIZONTAL, RISING, VERTICAL, Direction
from fourply.game.player import Player
from fourply.search.evaluation import EvalFn, is_number, require_eval_fn
from fourply.search.limits import checked_depth
from fourply.search.runners import alphabeta
from fourply.support.errors import InputError

__all__ = [
    "ab_minimax",
    "c4_end",
    "create_ab_minimax_player",
    "from_player_up",
    "open_columns",
    "open_diagonals",
    "open_rows",
    "other_player",
    "simple_eval",
]

Counts = tuple[int, int]  # runs of exactly two stones, and of exactly three


def other_player(player: str) -> Player:
    """The opponent."""
    return Player(player).opponent


def c4_end(board: Board) -> Player | Literal["draw"] | None:
    """The winner, "draw", or None while the game goes on."""
    if not require_board(board).is_over:
        return None
    return board.winner or "draw"


def open_columns(board: Board, player: str) -> Counts:
    """`(twos, threes)`: columns with room, topped by exactly that many of the player's stones."""
    _open_below, open_above, _open_both = _open_runs(board, player, VERTICAL)
    return open_above


def open_rows(board: Board, player: str) -> tuple[Counts, Counts, Counts]:
    """`(twos, threes)` in the rows: open at the left end only, at the right end only, at both.

    An end is open when the next cell is on the board and empty, playable yet or not.
    """
    return _open_runs(board, player, HORIZONTAL)


def open_diagonals(board: Board, player: str) -> tuple[Counts, Counts, Counts]:
    """As `open_rows`, for both diagonals together. The left end is the one nearer column 1."""
    return _open_runs(board, player, RISING, FALLING)


def simple_eval(board: Board, max_player: str, player_up: str) -> int:
    """An example `eval_fn`: the lead in open columns of three, and 100 for a win."""
    min_player = other_player(max_player)
    value = open_columns(board, max_player)[1] - open_columns(board, min_player)[1]
    if c4_end(board) == max_player:
        value += 100
    elif c4_end(board) == min_player:
        value -= 100
    return value


def from_player_up(helper: Callable[[Board, Player], float]) -> Callable[[Board, str, str], float]:
    """An `eval_fn` made from `helper(board, player_up)`, which scores for the side to move."""
    if not callable(helper):
        raise InputError(f"Expected a function helper(board, player_up), not {helper!r}.")

    def eval_fn(board: Board, max_player: str, player_up: str) -> float:
        keep = Player(player_up) is Player(max_player)
        value = helper(board, Player(player_up))
        # A non-number goes up as it is, for the search to report with the board.
        return value if keep or not is_number(value) else -value

    # Not functools.wraps, which would also advertise the helper's two parameters.
    eval_fn.__name__ = f"from_player_up({getattr(helper, '__name__', 'helper')})"
    return eval_fn


def ab_minimax(board: Board, player: str, eval_fn: EvalFn, depth_cutoff: int) -> int:
    """The first best column for `player`, by alpha-beta that cuts off when `alpha > beta`."""
    to_move = require_unfinished(board).to_move
    if Player(player) is not to_move:
        raise InputError(
            f"{to_move} is to move on {board!r}, not {player}. Pass board.to_move as the player."
        )
    return alphabeta(board, eval_fn, checked_depth(depth_cutoff), cut_on_equal=False).move


def create_ab_minimax_player(eval_fn: EvalFn, depth_cutoff: int) -> Callable[[Board, str], int]:
    """A function `(board, player) -> move` that calls `ab_minimax`."""
    # Checked now, so that the error points at the line that made the player.
    require_eval_fn(eval_fn)
    checked_depth(depth_cutoff)

    def ab_minimax_player(board: Board, player: str) -> int:
        return ab_minimax(board, player, eval_fn, depth_cutoff)

    return ab_minimax_player


def _open_runs(board: Board, player: str, *directions: Direction) -> tuple[Counts, Counts, Counts]:
    """Runs open only before their first stone, only after their last, and at both ends."""
    geometry = require_board(board).geometry
    own, empty = stones_of(board, Player(player)), geometry.board & ~board.filled
    before, after, both = [0, 0], [0, 0], [0, 0]
    for step in map(geometry.step, directions):
        firsts = own & ~(own << step)  # each run is counted at its first stone
        for index, length in enumerate((2, 3)):
            firsts &= own >> (length - 1) * step
            runs = firsts & ~(own >> length * step)
            open_before, open_after = runs & empty << step, runs & empty >> length * step
            before[index] += (open_before & ~open_after).bit_count()
            after[index] += (open_after & ~open_before).bit_count()
            both[index] += (open_before & open_after).bit_count()
    return (before[0], before[1]), (after[0], after[1]), (both[0], both[1])
