"""Positions from noisy perfect play, labelled as they are played."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass

from fourply.analysis.labelled import Labelled
from fourply.engine.solver import Solver, shared_solver
from fourply.game.board import Board
from fourply.support.executor import Executor, raise_if_cancelled

RANDOM_PLIES = 4
NOISE = 0.25  # how often a later move is any that does not lose at once, rather than a best one
TABLE_MB = 256


def _solver() -> Solver:
    return shared_solver(threads=1, table_mb=TABLE_MB)  # the executor supplies the threads


@dataclass(frozen=True)
class _PlayGame:
    series: str

    def __call__(self, game: int) -> list[Labelled]:
        chance, board, positions = random.Random(f"{self.series} {game}"), Board(), []
        while not board.is_over:
            raise_if_cancelled()
            position = Labelled(board, _solver().analyse(board), game)
            positions.append(position)
            noisy = board.ply < RANDOM_PLIES or chance.random() < NOISE
            board = board.play(
                chance.choice((noisy and position.safe_moves) or position.best_moves)
            )
        return positions


def play_games(
    series: str, games: int, executor: Executor, advance: Callable[[int], None]
) -> list[Labelled]:
    """Every position of so many games. A game depends only on its series and its number."""
    positions = []
    with closing(executor.map(_PlayGame(series), range(games))) as played:
        for game in played:
            positions += game
            advance(1)
    return positions


def _label(numbered: tuple[int, Board]) -> Labelled:
    return Labelled(numbered[1], _solver().analyse(numbered[1]), numbered[0])


def label(
    boards: Iterable[Board], executor: Executor, advance: Callable[[int], None]
) -> list[Labelled]:
    """Label a user's own positions, each as a game of its own."""
    positions = []
    with closing(executor.map(_label, enumerate(boards))) as labelled:
        for position in labelled:
            positions.append(position)
            advance(1)
    return positions
