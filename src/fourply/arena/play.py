"""Playing games, as a task for any executor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fourply.arena.game import FOUR_IN_A_ROW, FULL_BOARD, Game
from fourply.arena.limits import MoveLimits
from fourply.arena.seats import open_bot
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.players.spec import PlayerSpec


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
        games = []
        for board, first_is_x, seed in fixtures:
            x, o = (self.first, self.second) if first_is_x else (self.second, self.first)
            with open_bot(x, self.limits, seed) as a, open_bot(o, self.limits, seed + 1) as b:
                while not board.is_over:
                    board = board.play((a, b)[board.ply % 2].choose(board).move)
            reason = FOUR_IN_A_ROW if board.winner else FULL_BOARD
            result = board.winner.value if board.winner else "draw"
            games.append(Game(x.name, o.name, move_string(board), result, reason))
        return games
