"""A tournament's table: points, and Elo ratings with their intervals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from fourply.arena.game import Game
from fourply.arena.statistics.elo import CONFIDENCE, ELO_PER_LOGIT


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    points: float
    games: int
    forfeits: int
    rating: float  # Elo, above the mean of the entries that games connect it to
    interval: tuple[float, float]  # 95%; infinite only for an entry with no games


def standings(names: Sequence[str], games: Iterable[Game]) -> list[Standing]:
    """Each entry's standing: by points, then by rating, then in the order of `names`."""
    from fourply.arena.statistics.rating_fit import Meeting, fit_strengths  # loads SciPy

    games, index = list(games), {name: number for number, name in enumerate(names)}
    if not names:
        return []
    points, played = [0.0] * len(names), [0] * len(names)
    for game in games:
        for name, won in ((game.x, game.x_points), (game.o, 1 - game.x_points)):
            points[index[name]] += won
            played[index[name]] += 1
    forfeits = Counter(game.forfeited_by for game in games)
    meetings = [Meeting(index[a], index[b], *tally) for (a, b, _), tally in _pairs(games).items()]
    deviance = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2
    rated = (ELO_PER_LOGIT * fit_strengths(len(names), meetings, deviance)).round(1) + 0.0
    table = [
        Standing(name, points[i], played[i], forfeits[name], rating, (low, high))
        for i, (name, (rating, low, high)) in enumerate(zip(names, rated.tolist(), strict=True))
    ]
    return sorted(table, key=lambda standing: (-standing.points, -standing.rating))


def _pairs(games: Iterable[Game]) -> dict[tuple[str, str, int], tuple[int, float]]:
    """The games and the first name's points in each pair.

    A's n-th game as X against B shares its opening with B's n-th as X against A.
    """
    so_far: Counter[tuple[str, str]] = Counter()
    pairs: dict[tuple[str, str, int], tuple[int, float]] = {}
    for game in games:
        so_far[game.x, game.o] += 1
        first, second = sorted((game.x, game.o))
        key = first, second, so_far[game.x, game.o]
        count, points = pairs.get(key, (0, 0))
        pairs[key] = count + 1, points + (game.x_points if game.x == first else 1 - game.x_points)
    return pairs
