"""A match: two players play each opening twice, once with each colour."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice

from fourply.arena.game import Game
from fourply.arena.openings import balanced_openings
from fourply.arena.play import Block, PlannedGame, PlayBlock, load_error, paired_games
from fourply.arena.statistics.elo import SHARES
from fourply.arena.statistics.sprt import Sprt, Verdict
from fourply.game.board import Board
from fourply.game.geometry import STANDARD, Geometry
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec
from fourply.support.errors import InputError, whole_number
from fourply.support.executor import Advance, Executor

FIRST, SECOND = "first", "second"  # the players' keys in a match's plan

# Each task starts its players afresh, which favours long tasks. Short ones keep every worker busy
# to the end, and waste less when a test stops early.
_MOST_PAIRS_A_TASK, _TASKS_A_WORKER = 10, 4


@dataclass
class Match:
    """The games so far. Every tally is the first player's."""

    first: str
    second: str
    games: list[Game] = field(default_factory=list)
    pair_counts: list[int] = field(default_factory=lambda: [0] * len(SHARES))
    verdict: Verdict | None = None
    geometry: Geometry = STANDARD

    def add_pairs(self, games: Iterator[Game]) -> Iterator[int]:
        """Count the games of `paired_games`, and yield the number of pairs after each one."""
        for as_x, as_o in zip(games, games, strict=True):
            self.games.append(replace(as_x, x=self.first, o=self.second))
            self.games.append(replace(as_o, x=self.second, o=self.first))
            self.pair_counts[SHARES.index((as_x.x_points + 1 - as_o.x_points) / 2)] += 1
            yield len(self.games) // 2

    @property
    def pair_points(self) -> list[int]:
        """The half points, from 0 to 4, taken from each opening."""
        pairs = zip(self.games[::2], self.games[1::2], strict=True)
        return [round(2 * (as_x.x_points + 1 - as_o.x_points)) for as_x, as_o in pairs]

    @property
    def wins_draws_losses(self) -> tuple[int, int, int]:
        points = [g.x_points if g.x == self.first else 1 - g.x_points for g in self.games]
        return points.count(1), points.count(0.5), points.count(0)


def play_match(
    first: PlayerSpec,
    second: PlayerSpec,
    limits: MoveLimits,
    executor: Executor,
    *,
    pairs: int,
    seed: int,
    openings: Iterable[Board] | None = None,
    sprt: Sprt | None = None,
    advance: Advance = lambda _: None,
) -> Match:
    """Play so many pairs, or fewer if `sprt` decides first. `advance` hears of each pair.

    `openings` has a board for each pair, in place of the balanced ones.
    Pairs count in the order of their openings. Counting them as they finish would favour short
    games, and would make the result depend on the number of workers.
    """
    plan = _planned(whole_number(pairs, "The number of pairs", 1), seed, openings)
    specs = {FIRST: first, SECOND: second}
    errors = list(executor.map(partial(load_error, limits), specs.values()))
    for spec, error in zip(specs.values(), errors, strict=True):
        if error:
            raise InputError(f"{spec.name} cannot be loaded: {error}")
    size = 2 * max(1, min(_MOST_PAIRS_A_TASK, pairs // (_TASKS_A_WORKER * executor.workers)))
    match = Match(*_distinct_names(first.name, second.name))

    def blocks() -> Iterator[Block]:
        while games := list(islice(plan, size)):
            match.geometry = games[0].opening.geometry
            yield Block(specs, games)

    with closing(executor.map(PlayBlock(limits), blocks())) as played:
        for _ in match.add_pairs(chain.from_iterable(played)):
            advance(1)
            match.verdict = sprt.verdict(match.pair_counts) if sprt else None
            if match.verdict:
                break
    return match


def match_plan(pairs: int, seed: int, openings: Iterable[Board] | None = None) -> list[PlannedGame]:
    return list(_planned(pairs, seed, openings))


def _planned(pairs: int, seed: int, openings: Iterable[Board] | None) -> Iterator[PlannedGame]:
    chance = random.Random(f"games {seed}")  # apart from the stream that picks the openings
    openings = balanced_openings(pairs, seed) if openings is None else islice(openings, pairs)
    return paired_games(FIRST, SECOND, openings, lambda *_: chance.getrandbits(30))


def _distinct_names(first: str, second: str) -> tuple[str, str]:
    return (f"{first} (A)", f"{second} (B)") if first == second else (first, second)
