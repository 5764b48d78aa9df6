"""Playing a student's weights again, as the lab played them, and what that costs.

Work is counted, never timed, so that the same file gets the same checks on any machine.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fourply.arena.match import FIRST, SECOND, Match, match_plan
from fourply.arena.play import play_games
from fourply.engine.backends import ply_cost
from fourply.game.geometry import STANDARD, Geometry
from fourply.heuristics.heuristic import Heuristic
from fourply.players.bot import make_bot
from fourply.players.levels import LEVELS
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec, parse_player
from fourply.search.limits import Limits
from fourply.support.executor import raise_if_cancelled

_MOVES_A_SIDE = 15  # in a usual game
_GROWTH = 2.4  # of the engine's work with each ply
_PLAIN_PATTERNS = 16  # so many of one's own double the work
_SOLVER_DEPTH = 14  # a search as slow as asking the solver

_plan = lru_cache(maxsize=8)(match_plan)


class Terms(NamedTuple):
    """All that decides a test's games, besides the weights."""

    opponent: str
    depth: int
    pairs: int
    seed: int


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def half_points(self) -> int:
        return 2 * self.wins + self.draws

    @property
    def percentage(self) -> float:
        return 50 * self.half_points / sum(self)


def play_test(heuristic: Heuristic, terms: Terms) -> Tally:
    """The opponent must be one of Fourply's own."""
    return play_pairs(heuristic, terms, range(terms.pairs))


def play_pairs(heuristic: Heuristic, terms: Terms, pairs: Iterable[int]) -> Tally:
    """Some of a test's pairs of games, counted from 0."""
    plan = _plan(terms.pairs, terms.seed)
    chosen = [game for pair in pairs for game in plan[2 * pair : 2 * pair + 2]]
    limits = MoveLimits(search=Limits(terms.depth), isolated=False)
    own = PlayerSpec("weights", "weights", source=heuristic.to_toml())
    with (
        make_bot(own, 0, limits) as first,
        make_bot(parse_player(terms.opponent), 0, limits) as second,
    ):
        match = Match(FIRST, SECOND)
        games = play_games({FIRST: first, SECOND: second}, chosen)
        for _ in match.add_pairs(games):
            raise_if_cancelled()
    return Tally(*match.wins_draws_losses)


def work_of_move(heuristic: Heuristic, depth: int, geometry: Geometry = STANDARD) -> float:
    """In units of about one shallow move by the compiled engine."""
    patterns = sum(len(definition["patterns"]) for definition in heuristic.definitions.values())
    is_compiled = geometry.fits_kernels
    work = _work_at(depth * ply_cost(geometry)) if is_compiled else float(geometry.width**depth)
    return work * (1 + patterns / _PLAIN_PATTERNS)


def work_of_test(heuristic: Heuristic, terms: Terms) -> float:
    level = LEVELS.get(terms.opponent)
    is_exact = level.solves if level else terms.opponent == "perfect"
    depth = _SOLVER_DEPTH if is_exact else level.depth if level else terms.depth
    return (
        2 * terms.pairs * _MOVES_A_SIDE * (work_of_move(heuristic, terms.depth) + _work_at(depth))
    )


def _work_at(depth: float) -> float:
    return 1 + float(_GROWTH**depth) / 10
