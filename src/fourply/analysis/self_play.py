"""Positions from noisy perfect play, labelled as they are played."""

from __future__ import annotations

import random
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial

from fourply.analysis.labelled import Labelled
from fourply.engine.scorer import load_solver
from fourply.engine.solver import Solver, shared_solver
from fourply.game.board import Board
from fourply.support.executor import Advance, Executor, raise_if_cancelled

RANDOM_PLIES = 4
NOISE = 0.25  # how often a later move is any that does not lose at once, rather than a best one
TABLE_MB = 256


def _solver() -> Solver:
    return shared_solver(threads=1, table_mb=TABLE_MB)  # the executor supplies the threads


def play_games(series: str, games: int, executor: Executor, advance: Advance) -> list[Labelled]:
    """Every position of so many games. A game depends only on its series and its number."""
    return _gathered(executor.map(partial(_play_game, series), range(games)), advance)


def label(boards: Iterable[Board], executor: Executor, advance: Advance) -> list[Labelled]:
    """Label a user's own positions, each as a game of its own."""
    return _gathered(executor.map(_label, enumerate(boards)), advance)


def _play_game(series: str, game: int) -> list[Labelled]:
    chance, board, positions = random.Random(f"{series} {game}"), Board(), []
    while not board.is_over:
        raise_if_cancelled()
        position = Labelled(board, _solver().analyse(board), game)
        positions.append(position)
        noisy = board.ply < RANDOM_PLIES or chance.random() < NOISE
        board = board.play(chance.choice((noisy and position.safe_moves) or position.best_moves))
    return positions


def _label(numbered: tuple[int, Board]) -> list[Labelled]:
    return [Labelled(numbered[1], _solver().analyse(numbered[1]), numbered[0])]


def _gathered(games: Generator[list[Labelled]], advance: Advance) -> list[Labelled]:
    load_solver()  # in this thread, where Ctrl-C can stop a compile
    positions = []
    with closing(games):
        for game in games:
            positions += game
            advance(1)
    return positions
