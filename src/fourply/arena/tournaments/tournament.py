"""Playing whatever games of an event its store still lacks.

Pairings, openings and seeds are worked out afresh on every run, from the rules and the results of
earlier rounds. So resuming is no special case, and the order in which games end does not matter.
"""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

from fourply.arena.game import Game
from fourply.arena.play import PlannedGame, PlayBlock
from fourply.arena.statistics.ratings import Standing, standings
from fourply.arena.tournaments.blocks import blocks
from fourply.arena.tournaments.entrant import Entrant
from fourply.arena.tournaments.schedule import Pairing, Slot, number_from, round_plan
from fourply.arena.tournaments.settings import TournamentSettings
from fourply.arena.tournaments.store import Event, Store
from fourply.arena.tournaments.store_checks import replayed
from fourply.arena.tournaments.swiss import BYE, swiss_pairings
from fourply.game.geometry import Geometry
from fourply.support.executor import Advance, Executor, LocalExecutor


@dataclass(frozen=True)
class Results:
    names: list[str]
    games: list[Game]  # in the order of the schedule
    byes: Counter[str]  # the points for rounds sat out
    geometry: Geometry

    def standings(self) -> list[Standing]:
        table = standings(self.names, self.games)
        table = [replace(row, points=row.points + self.byes[row.name]) for row in table]
        return sorted(table, key=lambda row: (-row.points, -row.rating))


class Tournament:
    """The `event` is what `admit` returned for this store, these entries and these rules."""

    def __init__(
        self, store: Store, event: Event, entries: Sequence[Entrant], rules: TournamentSettings
    ) -> None:
        self._store, self._rules = store, rules
        self._specs = {
            e.name: e.spec for e in entries if e.spec and not event.entries[e.name].error
        }
        self._openings = [replayed(moves, rules.geometry) for moves in event.openings]
        self._games = store.games()
        self._lock = threading.Lock()

    def games_in(self, swiss_rounds: int | None) -> int:
        """How many games these entries play in so many Swiss rounds, or in a round robin."""
        entries = len(self._specs)
        meetings = swiss_rounds * (entries // 2) if swiss_rounds else comb(entries, 2)
        return 2 * self._rules.pairs * meetings

    @property
    def game_count(self) -> int:
        return self.games_in(self._rules.swiss_rounds)

    @property
    def games_left(self) -> int:
        return max(0, self.game_count - len(self._games))

    @property
    def is_round_robin(self) -> bool:
        return not self._rules.swiss_rounds

    @property
    def is_finished(self) -> bool:
        return not self.games_left

    def play(self, executor: Executor, advance: Advance = lambda _: None) -> Results:
        """`advance` is told of games as they are found in the store or added to it."""
        names = list(self._specs)
        if self._rules.swiss_rounds:
            return self._play_swiss(names, self._rules.swiss_rounds, executor, advance)
        games = self._play_round(1, combinations(names, 2), executor, advance)
        return Results(names, games, Counter(), self._rules.geometry)

    def _play_swiss(
        self, names: list[str], rounds: int, executor: Executor, advance: Advance
    ) -> Results:
        results = Results(names, [], Counter(), self._rules.geometry)
        points = dict.fromkeys(names, 0.0)
        met: set[frozenset[str]] = set()
        seeding = sorted(names, key=lambda name: number_from(self._rules.seed, name))
        for round_ in range(1, rounds + 1):
            ranking = sorted(seeding, key=lambda name: -points[name] - results.byes[name])
            pairings = swiss_pairings(ranking, met)
            met.update(map(frozenset, pairings))
            for resting in (one or other for one, other in pairings if BYE in (one, other)):
                results.byes[resting] += self._rules.pairs  # as if it had drawn every game
            playing = (pairing for pairing in pairings if BYE not in pairing)
            for game in self._play_round(round_, playing, executor, advance):
                results.games.append(game)
                points[game.x] += game.x_points
                points[game.o] += 1 - game.x_points
        return results

    def _play_round(
        self, round_: int, pairings: Iterable[Pairing], executor: Executor, advance: Advance
    ) -> list[Game]:
        def slot(planned: PlannedGame) -> Slot:
            return Slot(round_, planned.x, planned.o, planned.number)

        def record(planned: PlannedGame, game: Game) -> None:
            with self._lock:
                if (place := slot(planned)) not in self._games:
                    self._store.add(place, game)
                    self._games[place] = game
                    advance(1)

        rules = self._rules
        plan = list(round_plan(round_, pairings, rules.pairs, self._openings, rules.seed))
        lacking = [planned for planned in plan if slot(planned) not in self._games]
        advance(len(plan) - len(lacking))
        local = isinstance(executor, LocalExecutor)
        work = list(blocks(lacking, self._specs, executor.workers, local=local))
        with closing(executor.map(PlayBlock(rules.limits, record), work)) as finished:
            for block, games in zip(work, finished, strict=True):
                for planned, game in zip(block.plan, games, strict=True):
                    record(planned, game)
        return [self._games[slot(planned)] for planned in plan]
