"""The beta distribution's quantile. SciPy has it, but the site needs it and has no SciPy."""

from __future__ import annotations

from itertools import count
from math import exp, lgamma, log, log1p

_PRECISION = 1e-15
_TINY = 1e-300  # stands in for a zero divisor


def beta_quantile(a: float, b: float, chance: float) -> float:
    """The value that Beta(a, b) stays below with this chance, found by halving.

    >>> round(beta_quantile(2, 1, 0.25), 12)
    0.5
    """
    low, high = 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if _chance_below(a, b, middle) < chance else (low, middle)
    return middle


def _chance_below(a: float, b: float, x: float) -> float:
    front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x))
    if x < (a + 1) / (a + b + 2):  # the side on which the fraction converges quickly
        return front / (a * _fraction(a, b, x))
    return 1 - front / (b * _fraction(b, a, 1 - x))


def _fraction(a: float, b: float, x: float) -> float:
    """1 + d1 / (1 + d2 / (1 + ...)) of the incomplete beta function, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for index in count(1):
        m = index // 2
        top = -(a + m) * (a + b + m) if index % 2 else m * (b - m)
        term = top * x / ((a + index - 1) * (a + index))
        upper = 1 + term / upper or _TINY
        lower = 1 / (1 + term * lower or _TINY)
        value *= upper * lower
        if abs(upper * lower - 1) < _PRECISION:
            break
    return value
