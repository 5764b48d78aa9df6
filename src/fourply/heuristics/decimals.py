"""Decimal weights that add up exactly, so that 0.1 + 0.2 ties with 0.3 in every search.

The weights are multiplied by one scale, which makes them whole: 1, 2 and 3. Floats add whole
numbers without error and in any order. Only the total is divided by the scale again.
"""

from __future__ import annotations

from fractions import Fraction
from math import lcm

from fourply.heuristics.terms import Weighted

_LARGEST_TOTAL = 10**15  # floats tell all numbers of 15 digits apart
_SHRINK = 2048  # keeps that total below WIN / 2, and dividing by a power of two loses nothing


def as_written(weight: float) -> Fraction:
    """The number that a float stands for: a tenth for 0.1, and a third for 1 / 3."""
    simple = Fraction(weight).limit_denominator(1000)
    return (
        simple if isinstance(weight, int) or float(simple) == weight else Fraction(f"{weight:.15g}")
    )


def scaled(features: Weighted) -> tuple[Weighted, int | None]:
    """The weights that a search adds up, and their scale. Ints stay as they are, with no scale.

    Weights are rounded only where a total could need more than 15 digits.
    """
    if all(isinstance(weight, int) for weight, _ in features):
        return features, None
    exact = [
        (as_written(weight), terms, most)
        for weight, terms in features
        if (most := sum(term.largest_count for term in terms))
    ]
    reach = sum(abs(weight) * most for weight, _, most in exact)
    scale = lcm(*(weight.denominator for weight, _, _ in exact))
    if reach * scale > _LARGEST_TOTAL:
        scale = 10 ** (len(str(_LARGEST_TOTAL // reach)) - 1)
    return tuple((round(weight * scale) / _SHRINK, terms) for weight, terms, _ in exact), scale


def unscaled(total: float, scale: int) -> float:
    """The value that a sum of scaled weights stands for."""
    return int(total * _SHRINK) / scale
