"""The boards that an `eval_fn` is tried on."""

from __future__ import annotations

from functools import cache, lru_cache
from random import Random

from fourply.game.board import Board
from fourply.grading.checks.positions import long_game, winning_moves

_SMALLEST = ("", "4", "1", "44", "41", "414", "4141", "41414", "4455", "1212121", "12121232")


@cache
def fixed_boards() -> dict[str, Board]:
    """The same under every seed, for verdicts that rest on the largest value found."""
    return _boards([*_SMALLEST, *_from_games(Random("evaluation"), 30)])


@lru_cache(maxsize=2)
def seeded_boards(seed: int) -> dict[str, Board]:
    return _boards(_from_games(Random(f"evaluation {seed}"), 10))


def _boards(positions: list[str]) -> dict[str, Board]:
    return {moves: Board(moves) for moves in positions}


def _from_games(chance: Random, games: int) -> list[str]:
    """Boards from drawn games in which both sides passed up wins, and some of those wins."""
    positions = []
    for _ in range(games):
        game = long_game(chance, 42)
        starts = [game[:ply] for ply in range(1, 42)]
        wins = [f"{start}{column}" for start in starts for column in winning_moves(Board(start))]
        positions += [game, *chance.sample(starts, 9), *wins[:1]]
        positions += chance.sample(wins, min(3, len(wins)))
    return positions
