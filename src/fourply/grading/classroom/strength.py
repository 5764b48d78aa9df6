"""How well a student's `eval_fn` plays, in Fourply's own search at a fixed depth."""

from __future__ import annotations

import random
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from fourply.analysis.accuracy import Answer, answers_of, worst_mistakes
from fourply.analysis.labelled import Labelled, standard_set
from fourply.arena.limits import MoveLimits
from fourply.arena.openings import balanced_openings
from fourply.arena.play import Fixture, play_game
from fourply.arena.seats import Seat, seat_for
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.grading.classroom.candidate import Candidate
from fourply.grading.classroom.rubric import StrengthSettings
from fourply.players.spec import parse_player
from fourply.support.executor import raise_if_cancelled
from fourply.workers.faults import Fault

_MISTAKES_SHOWN = 3


class Mistake(NamedTuple):
    moves: str
    played: int
    better: tuple[int, ...]  # the columns that keep the outcome
    was_won: bool


class Record(NamedTuple):
    """The games against one level."""

    level: int
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True)
class Strength:
    positions: int = 0
    kept: int = 0  # the positions where its move kept the outcome
    mistakes: tuple[Mistake, ...] = ()
    records: tuple[Record, ...] = ()
    trouble: str = ""  # why it gave no move, if it ever did not

    @property
    def accuracy(self) -> float | None:
        """A percentage, as is `score`."""
        return 100 * self.kept / self.positions if self.positions else None

    @property
    def score(self) -> float | None:
        games = sum(record.games for record in self.records)
        return 100 * sum(r.wins + r.draws / 2 for r in self.records) / games if games else None

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Strength:
        mistakes = tuple(Mistake(m, p, tuple(b), w) for m, p, b, w in data["mistakes"])
        records = tuple(Record(*record) for record in data["records"])
        return cls(data["positions"], data["kept"], mistakes, records, data["trouble"])


@dataclass(frozen=True)
class StrengthTest:
    """The positions and games, which are the same for every student."""

    settings: StrengthSettings
    positions: tuple[Labelled, ...]
    fixtures: Mapping[int, list[Fixture]]  # by level

    @classmethod
    def drawn(cls, settings: StrengthSettings, seed: int) -> StrengthTest:
        chance = random.Random(seed)
        positions = tuple(chance.sample(standard_set(), settings.positions))
        openings = balanced_openings(len(settings.levels) * settings.pairs, chance.getrandbits(32))
        fixtures = {
            level: [
                Fixture(opening, as_x, chance.getrandbits(30))
                for opening in openings[index :: len(settings.levels)]
                for as_x in (True, False)
            ]
            for index, level in enumerate(settings.levels)
        }
        return cls(settings, positions, fixtures)

    def measure(self, source: str, filename: str) -> Strength:
        with closing(Candidate(source, filename, self.settings)) as candidate:
            answers = answers_of(partial(_move_of, candidate), self.positions)
            records = tuple(self._play(candidate, level) for level in self.fixtures)
        worst = worst_mistakes((answer for answer in answers if answer.move), _MISTAKES_SHOWN)
        kept = sum(answer.keeps_outcome for answer in answers)
        return Strength(len(answers), kept, tuple(map(_mistake, worst)), records, candidate.trouble)

    def _play(self, candidate: Seat, level: int) -> Record:
        points = []
        with closing(seat_for(parse_player(f"level-{level}"), MoveLimits())) as opponent:
            for opening, as_x, seed in self.fixtures[level]:
                seats = (candidate, opponent) if as_x else (opponent, candidate)
                x_points = play_game(seats, opening, seed).x_points
                points.append(x_points if as_x else 1 - x_points)
        return Record(level, points.count(1), points.count(0.5), points.count(0))


def _move_of(candidate: Candidate, board: Board) -> int | None:
    raise_if_cancelled()
    try:
        return candidate.choose(board).move
    except Fault:
        return None


def _mistake(answer: Answer) -> Mistake:
    position = answer.position
    assert answer.move
    better = tuple(filter(position.keeps_outcome, position.scores))
    return Mistake(move_string(position.board), answer.move, better, position.score > 0)
