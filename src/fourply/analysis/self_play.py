"""Positions from noisy perfect play, labelled as they are played."""

from __future__ import annotations

import random
from collections.abc import Generator, Iterable, Iterator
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
# few milliseconds, but on a wide board one can take hours, and its game is then left out.
MOST_EMPTIES, SECONDS_IN_A_GAME = 32, 2
MOST_SECONDS = 20  # for a user's own position, which cannot be left out
_SPARE_GAMES = 5  # so many more may be left out than kept, before the board counts as too hard
_OPENER = "level-6"  # plays up to there: it varies, and does not end a game by a blunder


def _solver() -> Solver:
    return shared_solver(threads=1, table_mb=TABLE_MB)  # the executor supplies the threads


def play_games(
    series: str, games: int, executor: Executor, advance: Advance, geometry: Geometry = STANDARD
) -> list[Labelled]:
    """The positions of so many games. A game depends only on its series and its number."""
    play = partial(_play_game, require_solvable(geometry), series)
    load_solver(geometry)  # in this thread, where Ctrl-C can stop a compile
    return _gathered(_within_reach(executor.map(play, range(games)), geometry), advance)


def first_labelled_ply(geometry: Geometry) -> int:
    return 0 if geometry is STANDARD else max(0, geometry.size - MOST_EMPTIES)


def label(boards: Iterable[Board], executor: Executor, advance: Advance) -> list[Labelled]:
    """Label a user's own positions, each as a game of its own."""
    return _gathered(executor.map(_label, enumerate(_loading(boards))), advance)


def _loading(boards: Iterable[Board]) -> Iterator[Board]:
    for board in boards:
        load_solver(board.geometry)
        yield board


def _play_game(geometry: Geometry, series: str, game: int) -> list[Labelled] | None:
    chance = random.Random(f"{series} {game}")
    board, positions = _start(geometry, chance), []
    seconds = None if geometry is STANDARD else SECONDS_IN_A_GAME
    while not board.is_over:
        raise_if_cancelled()
        try:
            position = Labelled(board, _solver().analyse(board, seconds=seconds), game)
        except TimeLimitError:
            return None
        positions.append(position)
        noisy = board.ply < RANDOM_PLIES or chance.random() < NOISE
        board = board.play(chance.choice((noisy and position.safe_moves) or position.best_moves))
    return positions


def _within_reach(
    games: Generator[list[Labelled] | None], geometry: Geometry
) -> Generator[list[Labelled]]:
    left_out = 0
    with closing(games):
        for count, game in enumerate(games, 1):
            left_out += game is None
            if left_out - (count - left_out) > _SPARE_GAMES:
                raise InputError(
                    f"The solver cannot label this board ({geometry}): {left_out} of {count} games "
                    f"had a position that took over {SECONDS_IN_A_GAME} s. Use fewer columns."
                )
            yield game or []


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
    positions = []
    with closing(games):
        for game in games:
            positions += game
            advance(1)
    return positions
