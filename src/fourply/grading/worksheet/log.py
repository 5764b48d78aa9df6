"""Replaying the lab's log. The engine owes nothing to chance, so a true entry replays exactly."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf, isclose
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import Field, ValidationError

from fourply.engine.engine import Engine
from fourply.game.board import Board
from fourply.game.geometry import MAX_SIDE
from fourply.game.player import PLAYERS
from fourply.grading.worksheet.hand_in import Claim, Weighing
from fourply.grading.worksheet.playing import (
    Tally,
    Terms,
    play_pairs,
    play_test,
    work_of_move,
    work_of_test,
)
from fourply.grading.worksheet.settings import DEEPEST, MOST_PAIRS, OPPONENTS
from fourply.heuristics.heuristic import Heuristic
from fourply.support.errors import InputError
from fourply.support.executor import raise_if_cancelled

# For one log: 25,000 moves at depth 4, 4 of the default worksheet's tests, and samples of 80 more.
MOVES_WORK, TESTS_WORK, _SAMPLES_WORK = 110_000, 85_000, 85_000
_SAMPLE_PAIRS = 10
MOST_ENTRIES = 1000  # of each kind, from the end

_OWN_WEIGHTS = "weights"
_DEEPEST_MOVE = 12

Entry = TypeVar("Entry")


class _Stretch(Weighing):
    """Moves of one side by one author."""

    plies: list[int] = Field(max_length=MAX_SIDE**2)  # counted from 1
    player: str | None
    depth: int | None = Field(None, ge=1, le=_DEEPEST_MOVE)


class _Game(Weighing):
    moves: str = Field(max_length=3 * MAX_SIDE**2)
    width: int = 7
    height: int = 6
    connect: int = 4
    winner: str | None = None
    stretches: list[_Stretch] | None = Field(None, max_length=MAX_SIDE**2)
    # Version 1 has these in place of stretches.
    from_ply: int = Field(0, ge=0)
    weights_side: Literal["X", "O", "both"] | None = None
    depth: int | None = Field(None, ge=1, le=_DEEPEST_MOVE)


class _LostGame(Claim):
    moves: str = Field(max_length=3 * MAX_SIDE**2)
    side: Literal["X", "O"]
    opening_plies: int = Field(ge=0)


class _Points(Claim):
    share: float


class _Result(Claim):
    wins: int = Field(ge=0)
    draws: int = Field(ge=0)
    losses: int = Field(ge=0)
    points: _Points
    lost_game: _LostGame | None = None


class _Outcomes(Claim):
    pairs: str = Field(pattern="^[0-4]+$")  # the half points from each


class _Test(Weighing):
    opponent: str
    depth: int = Field(ge=1, le=DEEPEST)
    pairs: int = Field(ge=1, le=MOST_PAIRS)
    seed: int = Field(ge=0, le=2**53)
    match: _Result
    outcomes: _Outcomes | None = None  # since version 2


class LoggedTest(NamedTuple):
    number: int
    heuristic: Heuristic
    terms: Terms
    tally: Tally
    pair_points: tuple[int, ...]  # none in version 1


@dataclass
class Replay:
    """What is left of a log once its untrue entries are set aside."""

    games: list[list[Heuristic]] = field(default_factory=list)  # the weights that moved in each
    tests: list[LoggedTest] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    moves: int = 0
    moves_replayed: int = 0
    tests_replayed: int = 0
    tests_sampled: int = 0


class _UntrueError(Exception):
    """The entry is not what the lab would have written."""


def problems_in(log: Mapping[str, Any]) -> list[str]:
    """What is untrue in a downloaded log, with no limit on the work."""
    return Replayer(inf, inf).replay(log).problems


class Replayer:
    """For one student. It plays no test twice."""

    def __init__(self, moves_work: float = MOVES_WORK, tests_work: float = TESTS_WORK) -> None:
        self._moves_work, self._tests_work = moves_work, tests_work
        self._samples_work: float = _SAMPLES_WORK
        self._found = Replay()
        self.play_test = lru_cache(maxsize=None)(play_test)

    def replay(self, log: Mapping[str, Any]) -> Replay:
        found = self._found
        found.games += self._true_entries(log, "game", self._game)
        found.tests += self._true_entries(log, "test", self._test)
        # An edit is likely to be in the student's favour, so the best results go first.
        playable = (test for test in found.tests if test.terms.opponent in OPPONENTS)
        for test in sorted(playable, key=lambda test: -test.tally.percentage):
            work = work_of_test(test.heuristic, test.terms)
            sample_work = work * _SAMPLE_PAIRS / test.terms.pairs
            if work <= self._tests_work:
                self._tests_work -= work
                found.tests_replayed += 1
                self.confirm(test)
            elif test.pair_points and sample_work <= self._samples_work:
                self._samples_work -= sample_work
                found.tests_sampled += 1
                self._sample(test)
        return found

    def confirm(self, test: LoggedTest) -> Tally:
        """The test's true result. If the log gave another, the test no longer counts."""
        tally = self.play_test(test.heuristic, test.terms)
        if not _could_be(test, tally):
            logged, true = _tally_text(test.tally), _tally_text(tally)
            self._set_aside(test, f"is logged as {logged}, but its weights get {true}")
        return tally

    def _sample(self, test: LoggedTest) -> None:
        """The pairs said to have gone best, from all over the match."""
        pairs = random.Random(str(test.pair_points)).sample(
            range(test.terms.pairs), test.terms.pairs
        )
        best = sorted(pairs, key=lambda pair: -test.pair_points[pair])[:_SAMPLE_PAIRS]
        played = play_pairs(test.heuristic, test.terms, best)
        if played.half_points != sum(test.pair_points[pair] for pair in best):
            self._set_aside(test, "has games that end otherwise when they are played again")

    def _set_aside(self, test: LoggedTest, reason: str) -> None:
        if test in self._found.tests:
            self._found.tests.remove(test)
            self._found.problems.append(f"Test {test.number} {reason}.")

    def _true_entries(
        self, log: Mapping[str, Any], kind: str, read: Callable[[int, object], Entry]
    ) -> Iterator[Entry]:
        if not isinstance(entries := log.get(f"{kind}s", []), list):
            self._found.problems.append(f"The log's {kind}s are not a list.")
            return
        for number, entry in list(enumerate(entries, 1))[-MOST_ENTRIES:]:
            raise_if_cancelled()
            place = f"{kind.capitalize()} {number}"
            try:
                yield read(number, entry)
            except _UntrueError as error:
                self._found.problems.append(f"{place} {error}.")
            except (ValidationError, InputError):
                self._found.problems.append(f"{place} is not as the lab writes one.")

    def _game(self, _: int, entry: object) -> list[Heuristic]:
        game = _Game.model_validate(entry)
        board = _board(game.moves, width=game.width, height=game.height, connect=game.connect)
        if not board.is_over or (game.winner in PLAYERS and game.winner) != (board.winner or False):
            raise _UntrueError("does not end as it is said to")
        if game.stretches is None:
            plies = _plies_of(game.weights_side, game.from_ply, board)
            return self._moves(board, plies, game, game.depth)
        plies = sorted(ply for stretch in game.stretches for ply in stretch.plies)
        if plies != list(range(1, board.ply + 1)):
            raise _UntrueError("does not give each move one author")
        own = (stretch for stretch in game.stretches if stretch.player == _OWN_WEIGHTS)
        return [used for s in own for used in self._moves(board, s.plies, s, s.depth)]

    def _test(self, number: int, entry: object) -> LoggedTest:
        test = _Test.model_validate(entry)
        result = test.match
        tally = Tally(result.wins, result.draws, result.losses)
        points = tuple(map(int, test.outcomes.pairs)) if test.outcomes else ()
        if (
            sum(tally) != 2 * test.pairs
            or not isclose(100 * result.points.share, tally.percentage)
            or (points and (len(points), sum(points)) != (test.pairs, tally.half_points))
        ):
            raise _UntrueError("has figures that do not add up")
        if lost := result.lost_game:
            board = _board(lost.moves)
            self._moves(board, _plies_of(lost.side, lost.opening_plies, board), test, test.depth)
        terms = Terms(test.opponent, test.depth, test.pairs, test.seed)
        return LoggedTest(number, test.heuristic(), terms, tally, points)

    def _moves(
        self, game: Board, plies: list[int], weighing: Weighing, depth: int | None
    ) -> list[Heuristic]:
        """The weights, if they made any of the moves."""
        if not plies:
            return []
        if depth is None:
            raise _UntrueError("does not say how far its weights looked")
        heuristic = weighing.heuristic()
        engine, work = Engine(heuristic), work_of_move(heuristic, depth, game.geometry)
        self._found.moves += len(plies)
        for ply in plies:
            if work > self._moves_work:
                break
            self._moves_work -= work
            self._found.moves_replayed += 1
            size = {"width": game.width, "height": game.height, "connect": game.connect}
            board, played = Board(game.moves[: ply - 1], **size), game.moves[ply - 1]
            chosen = engine.search(board, depth).move
            if played != chosen and not _is_rounding(heuristic, engine, board, depth, played):
                raise _UntrueError(f"has {played} as move {ply}, but its weights play {chosen}")
        return [heuristic]


def _board(moves: str, **size: int) -> Board:
    columns = moves.split(",") if "," in moves else moves
    if not all(column.isascii() and column.isdigit() for column in columns):
        raise _UntrueError("has moves that are not columns")
    return Board(list(map(int, columns)), **size)


def _plies_of(side: str | None, after: int, game: Board) -> list[int]:
    later = range(after + 1, game.ply + 1)
    return [ply for ply in later if side in (PLAYERS[(ply - 1) % 2], "both")]


def _has_decimals(heuristic: Heuristic) -> bool:
    """The first release let rounding break their ties, so its logs may differ from a replay."""
    return any(weight % 1 for weight in heuristic.weights.values())


def _is_rounding(
    heuristic: Heuristic, engine: Engine, board: Board, depth: int, played: int
) -> bool:
    if not _has_decimals(heuristic):
        return False
    values = engine.column_values(board, depth)
    return isclose(values[played], max(values.values()), rel_tol=0, abs_tol=1e-6)


def _could_be(test: LoggedTest, tally: Tally) -> bool:
    if test.pair_points or not _has_decimals(test.heuristic):
        return tally == test.tally
    luck: float = 100 / sum(tally) ** 0.5  # two standard errors at most
    return abs(tally.percentage - test.tally.percentage) <= luck


def _tally_text(tally: Tally) -> str:
    return f"{tally.wins} won, {tally.draws} drawn and {tally.losses} lost"
