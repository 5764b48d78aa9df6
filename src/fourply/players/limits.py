"""What a player is allowed."""

from __future__ import annotations

from dataclasses import dataclass, field

from fourply.search.limits import Limits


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

    def search_for(self, own: Limits) -> Limits:
        return self.search if own == Limits() else own


IN_PROCESS = MoveLimits(isolated=False)
