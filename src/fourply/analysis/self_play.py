"""Positions from noisy perfect play, labelled as they are played."""

from __future__ import annotations

import random
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial

from fourply.analysis.labelled import Labelled
from fourply.engine.errors import TimeLimitError
from fourply.engine.scorer import load_solver
from fourply.engine.scores import require_solvable
from fourply.engine.solver import Solver, shared_solver
from fourply.game.board import Board, empty_board
from fourply.game.geometry import STANDARD, Geometry
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player
from fourply.support.errors import InputError
from fourply.support.executor import Advance, Executor, raise_if_cancelled

RANDOM_PLIES = 4
NOISE = 0.25  # how often a later move is any that does not lose at once, rather than a best one
TABLE_MB = 256
# With no book, the solver labels only positions with at most so many empty cells. Most take it a
# few milliseconds, but on a low, wide board one can take hours.
MOST_EMPTIES, MOST_SECONDS = 32, 20
_OPENER = "level-6"  # plays up to there: it varies, and does not end a game by a blunder


def _solver() -> Solver:
    return shared_solver(threads=1, table_mb=TABLE_MB)  # the executor supplies the threads


def play_games(
    series: str, games: int, executor: Executor, advance: Advance, geometry: Geometry = STANDARD
) -> list[Labelled]:
    """The positions of so many games. A game depends only on its series and its number."""
    play = partial(_play_game, require_solvable(geometry), series)
    return _gathered(executor.map(play, range(games)), advance)


def first_labelled_ply(geometry: Geometry) -> int:
    return 0 if geometry is STANDARD else max(0, geometry.size - MOST_EMPTIES)


def label(boards: Iterable[Board], executor: Executor, advance: Advance) -> list[Labelled]:
    """Label a user's own positions, each as a game of its own."""
    return _gathered(executor.map(_label, enumerate(boards)), advance)


def _play_game(geometry: Geometry, series: str, game: int) -> list[Labelled]:
    chance = random.Random(f"{series} {game}")
    board, positions = _start(geometry, chance), []
    while not board.is_over:
        raise_if_cancelled()
        position = Labelled(board, _scores(board), game)
        positions.append(position)
        noisy = board.ply < RANDOM_PLIES or chance.random() < NOISE
        board = board.play(chance.choice((noisy and position.safe_moves) or position.best_moves))
    return positions


def _start(geometry: Geometry, chance: random.Random) -> Board:
    board = empty_board(geometry)
    if plies := first_labelled_ply(geometry):
        with make_bot(parse_player(_OPENER), chance.getrandbits(30)) as bot:
            while board.ply < plies and not board.is_over:
                board = board.play(bot.choose(board).move)
    return board


def _scores(board: Board) -> dict[int, int]:
    try:
        return _solver().analyse(
            board, seconds=None if board.geometry is STANDARD else MOST_SECONDS
        )
    except TimeLimitError:
        raise InputError(
            f"The solver cannot label this board ({board.geometry}): a position with {board.ply} "
            f"stones was not solved in {MOST_SECONDS} s. Use fewer columns, or later positions."
        ) from None


def _label(numbered: tuple[int, Board]) -> list[Labelled]:
    return [Labelled(numbered[1], _scores(numbered[1]), numbered[0])]


def _gathered(games: Generator[list[Labelled]], advance: Advance) -> list[Labelled]:
    load_solver()  # in this thread, where Ctrl-C can stop a compile
    positions = []
    with closing(games):
        for game in games:
            positions += game
            advance(1)
    return positions
