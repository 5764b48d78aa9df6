"""Playing games, as a task for any executor."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from fourply.arena.game import FOUR_IN_A_ROW, FULL_BOARD, Game, Result
from fourply.arena.limits import MoveLimits
from fourply.arena.seats import Seat, seat_for
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.players.spec import PlayerSpec
from fourply.support.executor import raise_if_cancelled
from fourply.workers.faults import Fault, Reason

_WINS: tuple[Result, Result] = ("X", "O")


class Fixture(NamedTuple):
    """A game to be played between a first and a second player."""

    opening: Board
    first_is_x: bool
    seed: int


@dataclass(frozen=True)
class PlayGames:
    """A task: `executor.map(PlayGames(a, b, limits), lists_of_fixtures)` gives lists of games."""

    first: PlayerSpec
    second: PlayerSpec
    limits: MoveLimits

    def __call__(self, fixtures: Sequence[Fixture]) -> list[Game]:
        with (
            closing(seat_for(self.first, self.limits)) as first,
            closing(seat_for(self.second, self.limits)) as second,
        ):
            return [
                play_game((first, second) if first_is_x else (second, first), opening, seed)
                for opening, first_is_x, seed in fixtures
            ]


def play_game(seats: tuple[Seat, Seat], opening: Board, seed: int) -> Game:
    """A game between X and O. The first to misbehave loses it."""
    game = _attempt(seats, opening, seed)
    # The system or a person may have killed a blameless process. A guilty one dies twice.
    return _attempt(seats, opening, seed) if game.reason == Reason.KILLED else game


def _attempt(seats: tuple[Seat, Seat], board: Board, seed: int) -> Game:
    x, o, side = seats[0].name, seats[1].name, 0
    try:
        for side, seat in enumerate(seats):
            seat.begin(2 * seed + side)
        while not board.is_over:
            raise_if_cancelled()
            side = board.ply & 1
            board = board.play(seats[side].choose(board).move)
    except Fault as fault:
        return Game(x, o, move_string(board), _WINS[1 - side], fault.reason.value, fault.detail)
    if board.winner:
        return Game(x, o, move_string(board), _WINS[1 - board.ply % 2], FOUR_IN_A_ROW)
    return Game(x, o, move_string(board), "draw", FULL_BOARD)
