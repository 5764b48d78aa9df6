"""`fp.match`, `fp.accuracy` and `fp.review`.

`import fourply` loads this file, so each function imports what it needs when it is called.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from fourply.game.board import Board
from fourply.game.geometry import geometry_of
from fourply.heuristics.heuristic import Heuristic
from fourply.support.classroom import refuse_in_class
from fourply.support.files import PathLike

if TYPE_CHECKING:
    from fourply.analysis.labelled import Labelled
    from fourply.measuring.accuracy import AccuracyResult
    from fourply.measuring.match import MatchGame, MatchResult
    from fourply.measuring.review import ReviewResult

AnyPlayer = PathLike | Heuristic | Callable[..., Any]


def match(
    a: AnyPlayer,
    b: AnyPlayer,
    pairs: int | None = None,
    *,
    seed: int | None = None,
    depth: int | None = None,
    openings: Iterable[Board | str] | PathLike | None = None,
    width: int = 7,
    height: int = 6,
    connect: int = 4,
    threads: int | None = None,
) -> MatchResult:
    """Play `a` against `b`, each opening once with each colour, as `fourply match` does.

    A player is a spec such as "strong@depth=4", a `Heuristic`, or a function `(board, player)`
    that returns a column from 1. One whose parameters are named like `(obs, config)` is a Kaggle
    agent. A function runs in this thread, and its errors are raised here.
    `pairs` is 100, or one for each of your own `openings`. `depth` is for a `Heuristic`, and for
    any other search with no limit of its own.
    """
    from fourply.arena.match import play_match
    from fourply.measuring import arguments
    from fourply.measuring.match import match_result, match_seed
    from fourply.players.function import generators_restored

    refuse_in_class("match")
    players, limits = (arguments.spec_of(a), arguments.spec_of(b)), arguments.limits_of(depth)
    geometry, seed = geometry_of(width, height, connect), arguments.checked_seed(match_seed(seed))
    executor = arguments.executor_for(threads, *players)
    starts = arguments.openings_of(openings, pairs, seed, geometry)
    with generators_restored():
        played = play_match(
            *players, limits, executor, pairs=len(starts), seed=seed, openings=starts
        )
    return match_result(played, seed)


def accuracy(
    player: AnyPlayer,
    *,
    layout: str | None = None,
    positions: Iterable[Board | str] | PathLike | None = None,
    games: int | None = None,
    count: int | None = None,
    mistakes: int = 5,
    seed: int = 0,
    depth: int | None = None,
    width: int = 7,
    height: int = 6,
    connect: int = 4,
    threads: int | None = None,
) -> AccuracyResult:
    """How often a player keeps the outcome in decisive positions, as `fourply accuracy` says.

    `player` and `depth` are as for `match`. With a `layout`, `player` is called just once, with
    every position in an array as `to_array` makes it, and returns a column from 1 for each.
    Positions are labelled on the first call, and remembered for the next.
    """
    from fourply.analysis.accuracy import Guess
    from fourply.measuring import arguments
    from fourply.measuring.accuracy import (
        accuracy_of_bot,
        accuracy_result,
        checked_counts,
        evenly_spread,
    )
    from fourply.measuring.batch import batch_moves
    from fourply.players.bot import make_bot
    from fourply.players.function import generators_restored, name_of, seed_generators

    refuse_in_class("accuracy")
    count, mistakes = checked_counts(count, mistakes)
    geometry, seed = geometry_of(width, height, connect), arguments.checked_seed(seed)

    def chosen() -> Sequence[Labelled]:
        found = arguments.labelled_positions(positions, games, seed, geometry, threads)
        return evenly_spread(found, count)

    with generators_restored():
        if layout is None:
            spec = arguments.spec_of(player)
            with make_bot(spec, seed, arguments.limits_of(depth)) as bot:
                return accuracy_of_bot(bot, spec.name, chosen(), mistakes, lambda _: None)
        function, asked = arguments.batch_function(player), chosen()
        seed_generators(seed)
        moves = batch_moves(function, [position.board for position in asked], layout)
        return accuracy_result(name_of(function), [*map(Guess, asked, moves)], mistakes)


def review(
    game: Board | MatchGame | PathLike | Iterable[int],
    *,
    seconds: float | None = 30,
    width: int = 7,
    height: int = 6,
    connect: int = 4,
    threads: int | None = None,
) -> ReviewResult:
    """Judge each move of a game by perfect play, as `fourply review` does.

    `game` is a `Board`, its moves, one of a match's `games`, or a Kaggle replay or its file. The
    review goes no further back than a move that takes `seconds` to solve, and then logs a warning.
    """
    from fourply.engine.solver import shared_solver
    from fourply.measuring import arguments
    from fourply.measuring.review import require_reviewable, review_game

    refuse_in_class("review")
    reading = arguments.reading_of(game, geometry_of(width, height, connect))
    require_reviewable(reading)
    judged = review_game(reading, shared_solver(threads), seconds)
    if judged.omission:
        arguments.log.warning("%s Raise `seconds`.", judged.omission)
    return judged.result
