"""The Elo difference that a match shows, and how sure it is.

The two games of a pair share an opening, so they are not independent. The pair is the unit, and a
match is summed up by how many pairs brought the first player 0, ½, 1, 1½ and 2 points.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

from fourply.arena.statistics.beta import beta_quantile
from fourply.support.errors import InputError, whole_number

SHARES = (0, 0.25, 0.5, 0.75, 1)  # of a pair's points, for each of its five outcomes
ELO_PER_LOGIT = 400 / log(10)
CONFIDENCE = 0.95

# The lower end allows for this much of a lost pair that has not happened yet. A whole one gives
# Gaffke's bound, which is wider than it need be. With two thirds, the end meets a sweep's exact
# one-sided bound, so a near sweep does not outdo it.
_UNSEEN_LOSS = 2 / 3


class Estimate(NamedTuple):
    elo: float
    interval: tuple[float, float]


def estimate(counts: Sequence[int]) -> Estimate:
    """The difference and its 95% interval. After a sweep both are infinite but for one end.

    >>> elo, (low, high) = estimate([5, 10, 30, 25, 30])
    >>> round(elo), round(low), round(high)
    (117, 71, 164)
    """
    counts = checked_counts(counts)
    pairs = sum(counts)
    if not pairs:
        return Estimate(0.0, (-inf, inf))
    share = sum(count * share for count, share in zip(counts, SHARES, strict=True)) / pairs
    low, high = _least_share(counts), 1 - _least_share(counts[::-1])
    return Estimate(elo_of(share), (elo_of(low), elo_of(high)))


def elo_of(share: float) -> float:
    """How much stronger a player is who takes this share of the points."""
    if 0 < share < 1:
        return ELO_PER_LOGIT * log(share / (1 - share))
    return inf if share else -inf


def checked_counts(counts: Sequence[int]) -> list[int]:
    if len(counts) != len(SHARES):
        raise InputError(f"Give a count for each of a pair's five outcomes, not {counts!r}.")
    return [whole_number(count, "A count of pairs", 0) for count in counts]


def _least_share(counts: list[int]) -> float:
    """The lower end: a Bayesian bootstrap of the pairs, as the beta of its mean and variance."""
    pairs = sum(counts)
    best = max(share for count, share in zip(counts, SHARES, strict=True) if count)
    if best == 0:
        return 0
    if counts[-1] == pairs:
        # Any weaker player would sweep this many pairs less than one time in twenty.
        return float((1 - CONFIDENCE) ** (1 / pairs))
    total = pairs + _UNSEEN_LOSS
    mean, square = (
        sum(count * (share / best) ** power for count, share in zip(counts, SHARES, strict=True))
        / total
        for power in (1, 2)
    )
    size = mean * (1 - mean) * (total + 1) / (square - mean**2) - 1
    return best * beta_quantile(mean * size, (1 - mean) * size, (1 - CONFIDENCE) / 2)
