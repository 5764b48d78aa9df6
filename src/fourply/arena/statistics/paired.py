"""Whether one player did better than another that was set the same tasks.

If the two were alike, each task's difference would as likely have had the other sign. So the test
counts, exactly, how many of the ways to sign the differences give a total as far from zero.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import numpy as np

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
    chances = np.ones(1)  # of each total, from the least to the greatest
    for size in map(abs, differences):
        chances = (np.pad(chances, (0, 2 * size)) + np.pad(chances, (2 * size, 0))) / 2
    totals = np.arange(len(chances)) - len(chances) // 2
    return float(chances[abs(totals) >= abs(sum(differences))].sum())
