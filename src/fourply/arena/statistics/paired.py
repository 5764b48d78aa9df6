"""Whether one player did better than another that was set the same tasks.

If the two were alike, each task's difference would as likely have had the other sign. So the test
counts, exactly, how many of the ways to sign the differences give a total as far from zero.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from fourply.arena.statistics.elo import CONFIDENCE

Change = Literal["better", "worse", "too-close"]


def change_shown_by(differences: Sequence[int]) -> Change:
    """Of players that are alike, at most one in twenty is called better or worse.

    >>> change_shown_by([1] * 5), change_shown_by([1] * 6)
    ('too-close', 'better')
    """
    if chance_by_luck(differences) > 1 - CONFIDENCE:
        return "too-close"
    return "better" if sum(differences) > 0 else "worse"


def chance_by_luck(differences: Sequence[int]) -> float:
    """How often signs chosen by a coin would give a total at least this far from zero."""
    chances = [1.0]  # of each sum of the sizes that get a plus, from 0 up
    for size in map(abs, filter(None, differences)):
        gap = [0.0] * size
        chances = [(a + b) / 2 for a, b in zip(chances + gap, gap + chances, strict=True)]
    most, seen = len(chances) - 1, abs(sum(differences))
    return sum(chance for plus, chance in enumerate(chances) if abs(2 * plus - most) >= seen)
