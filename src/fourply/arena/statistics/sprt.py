"""The sequential probability ratio test: playing only until the answer is known.

Its bounds are in normalised Elo, which measures a lead against its own noise. A bound e says that
over pairs, (mean − ½) / σ = e · √2 · ln 10 / 800. A test then takes about as long whoever plays.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, inf, log, log1p, sqrt
from typing import Literal

from fourply.arena.statistics.elo import SHARES, checked_counts
from fourply.support.errors import InputError

Verdict = Literal["H0", "H1"]

WIDEST_BOUND = 200  # keeps (mean − ½) / σ within ±1, where the fit's first tangent can be met

_EFFECT_PER_ELO = sqrt(2) * log(10) / 800
_EMPTY_COUNT = 0.001  # an outcome that has not happened yet is still possible
_MOST_STEPS, _TOLERANCE = 200, 1e-7


@dataclass(frozen=True)
class Sprt:
    """H0: the lead is `elo0`, against H1: it is `elo1`.

    `alpha` is the chance of accepting H1 when H0 holds, and `beta` that of the reverse.
    """

    elo0: float = 0
    elo1: float = 20
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -WIDEST_BOUND <= self.elo0 < self.elo1 <= WIDEST_BOUND:
            raise InputError(
                f"The test's bounds must rise, and lie from -{WIDEST_BOUND} to {WIDEST_BOUND}, as "
                f"0 and 20 do. They are {self.elo0:g} and {self.elo1:g}."
            )
        for name, rate in (("alpha", self.alpha), ("beta", self.beta)):
            if not 0 < rate < 0.5:
                raise InputError(f"{name} must be above 0 and below 0.5, not {rate:g}.")

    @property
    def thresholds(self) -> tuple[float, float]:
        """Wald's: the log-likelihood ratios at which it accepts H0 and H1."""
        return log(self.beta) - log1p(-self.alpha), log1p(-self.beta) - log(self.alpha)

    def llr(self, counts: Sequence[int]) -> float:
        """The log-likelihood ratio of H1 to H0, each with the odds of the outcomes that suit it.

        >>> round(Sprt(0, 2).llr([365, 16618, 36229, 16974, 390]), 2)
        2.25
        """
        seen = [count or _EMPTY_COUNT for count in checked_counts(counts)]
        return _misfit(seen, self.elo0) - _misfit(seen, self.elo1)

    def verdict(self, counts: Sequence[int]) -> Verdict | None:
        """The hypothesis to accept, or None while it needs more pairs."""
        llr, (lower, upper) = self.llr(counts), self.thresholds
        return "H0" if llr <= lower else "H1" if llr >= upper else None


def _misfit(counts: list[float], elo: float) -> float:
    """The least log-likelihood that is lost by holding the outcomes' odds to a normalised Elo.

    The constraint mean − ½ − effect · σ = 0 is curved in the odds, through σ. Each step meets its
    tangent at the odds of the step before, which says that some `excess` averages 0.
    """
    effect, total = elo * _EFFECT_PER_ELO, sum(counts)
    mean, sigma, misfit = 0.5, 0.5, inf
    for _ in range(_MOST_STEPS):
        excess = [x - 0.5 - effect * (sigma + (x - mean) ** 2 / sigma) / 2 for x in SHARES]
        divisors = _divisors(counts, excess)
        odds = [count / total / divisor for count, divisor in zip(counts, divisors, strict=True)]
        mean = _dot(odds, SHARES)
        sigma = sqrt(_dot(odds, [(x - mean) ** 2 for x in SHARES]))
        before, misfit = misfit, _dot(counts, [log(divisor) for divisor in divisors])
        if abs(misfit - before) < _TOLERANCE:
            break
    return misfit


def _divisors(counts: list[float], excess: list[float]) -> list[float]:
    """The likeliest odds under which `excess` averages 0 are the observed ones over these."""
    from scipy.optimize import brentq  # slow to import

    def divisors(multiplier: float) -> list[float]:
        return [1 + multiplier * value for value in excess]

    def average(multiplier: float) -> float:
        return fsum(n * e / d for n, e, d in zip(counts, excess, divisors(multiplier), strict=True))

    # No chance exceeds 1, so Lagrange's multiplier stops this far short of a divisor of 0.
    reach = 1 - min(counts) / sum(counts) / 2
    return divisors(brentq(average, -reach / max(excess), -reach / min(excess), xtol=1e-15))


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return fsum(a * b for a, b in zip(left, right, strict=True))
