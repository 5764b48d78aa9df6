"""How well a student's `eval_fn` plays, in Fourply's own search at a fixed depth."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import NamedTuple

from fourply.analysis.accuracy import Guess, answers_of, worst_mistakes
from fourply.analysis.labelled import Labelled, standard_set
from fourply.arena.match import Match
from fourply.arena.openings import balanced_openings
from fourply.arena.play import PlannedGame, paired_games, play_games
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.grading.classroom.budget import BudgetedBot
from fourply.grading.classroom.rubric import StrengthSettings
from fourply.players.bot import Bot, new_bot
from fourply.players.bundle import Bundle
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec, parse_player
from fourply.render.words import count_text
from fourply.search.limits import Limits
from fourply.support.executor import raise_if_cancelled
from fourply.workers.faults import Fault

_MISTAKES_SHOWN = 3
_STUDENT = "student"  # its key in the plans
_STAGES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # of the positions and games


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
    cut_short: bool = False  # it was stopped, so these are only some of the positions and games

    @property
    def accuracy(self) -> float | None:
        """A percentage, as is `score`."""
        return 100 * self.kept / self.positions if self.positions else None

    @property
    def score(self) -> float | None:
        games = sum(record.games for record in self.records)
        return 100 * sum(r.wins + r.draws / 2 for r in self.records) / games if games else None


@dataclass(frozen=True)
class StrengthTest:
    """The positions and games, which are the same for every student."""

    settings: StrengthSettings
    positions: tuple[Labelled, ...]
    plans: Mapping[int, list[PlannedGame]]  # by level

    @classmethod
    def drawn(cls, settings: StrengthSettings, seed: int) -> StrengthTest:
        chance, step = random.Random(seed), len(settings.levels)
        positions = tuple(chance.sample(standard_set(), settings.positions))
        openings = balanced_openings(step * settings.pairs, chance.getrandbits(32))

        def plan(level: int, own: list[Board]) -> list[PlannedGame]:
            rival = f"level-{level}"
            return list(paired_games(_STUDENT, rival, own, lambda *_: chance.getrandbits(30)))

        plans = {level: plan(level, openings[i::step]) for i, level in enumerate(settings.levels)}
        return cls(settings, positions, plans)

    def measure(self, bundle: Bundle) -> Strength:
        """In stages, each of which doubles the sample. If it is stopped, the finished ones count.

        So a mark hardly ever depends on just where the time ran out.
        """
        answers: list[Guess] = []
        matches = {level: Match(_STUDENT, str(level)) for level in self.plans}
        counted = None
        # With a limit, a spec plays by the file's eval_fn, whatever else it defines.
        spec = PlayerSpec.of(bundle, Limits(self.settings.depth))
        with BudgetedBot(spec, self.settings) as student:
            for share in _STAGES:
                positions = self.positions[len(answers) : ceil(share * len(self.positions))]
                answers += answers_of(partial(_move_of, student), positions)
                self._play(student, matches, ceil(share * self.settings.pairs))
                if student.stopped:
                    return _cut_short(counted, _strength(answers, matches), student)
                counted = _strength(answers, matches)
        assert counted
        return replace(counted, trouble=student.first_fault)

    def _play(self, student: Bot, matches: Mapping[int, Match], pairs: int) -> None:
        """Bring each match up to so many pairs of games."""
        for level, match in matches.items():
            rival = new_bot(parse_player(f"level-{level}"), MoveLimits())
            plan = self.plans[level][len(match.games) : 2 * pairs]
            list(match.add_pairs(play_games({_STUDENT: student, rival.name: rival}, plan)))


def _strength(answers: Sequence[Guess], matches: Mapping[int, Match]) -> Strength:
    worst = worst_mistakes((answer for answer in answers if answer.move), _MISTAKES_SHOWN)
    kept = sum(answer.keeps_outcome for answer in answers)
    records = (Record(level, *match.wins_draws_losses) for level, match in matches.items())
    return Strength(len(answers), kept, tuple(map(_mistake, worst)), tuple(records))


def _cut_short(finished: Strength | None, so_far: Strength, student: BudgetedBot) -> Strength:
    """Less than one stage is too small a sample, so what is left of the first counts as lost."""
    counted = finished or so_far
    games = count_text(sum(record.games for record in counted.records), "game")
    sample = f"Only the first {count_text(counted.positions, 'position')} and {games} count"
    ending = "." if finished else ", and it lost those that it did not finish."
    trouble = f"{student.stopped} {sample}{ending}\n\n{student.first_fault}".strip()
    return replace(counted, trouble=trouble, cut_short=True)


def _move_of(bot: Bot, board: Board) -> int | None:
    raise_if_cancelled()
    try:
        return bot.choose(board).move
    except Fault:
        return None


def _mistake(answer: Guess) -> Mistake:
    position = answer.position
    assert answer.move
    better = tuple(filter(position.keeps_outcome, position.scores))
    return Mistake(move_string(position.board), answer.move, better, position.score > 0)
