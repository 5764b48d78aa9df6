"""What a player is allowed."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from fourply.search.limits import Limits


class TimeBudget(NamedTuple):
    """Time as Kaggle counts it: what a move takes beyond `act_seconds` comes out of the overage."""

    act_seconds: float
    overage_seconds: float

    @classmethod
    def within(cls, seconds: float) -> TimeBudget:
        """A plain limit on one move, in the terms that an agent knows."""
        act = min(KAGGLE_BUDGET.act_seconds, seconds)
        return cls(act, seconds - act)


KAGGLE_BUDGET = TimeBudget(2, 60)


@dataclass(frozen=True)
class MoveLimits:
    """`search` binds every search that has no limit of its own. The rest bind users' code."""

    move_timeout: float = 5.0  # seconds, on top of any that the search itself is given
    memory_mb: int = 512
    output_kb: int = 1024  # in one move
    load_timeout: float = 10.0
    search: Limits = field(default_factory=Limits)
    # Fourply's own searches and presets refuse to run, the worker is confined, and its timeouts
    # count CPU time and sleep, but not waiting for a core.
    in_class: bool = False
    isolated: bool = True  # users' code runs in a worker; without one, time and memory are free
    # Python files are loaded, called and timed as on Kaggle. This replaces their two timeouts.
    kaggle: TimeBudget | None = None

    def search_for(self, own: Limits) -> Limits:
        return self.search if own == Limits() else own


IN_PROCESS = MoveLimits(isolated=False)
