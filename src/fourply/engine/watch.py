"""How one call to the solver is run, and what may end it early."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import NamedTuple

Progress = Callable[[int], None]


class Watch(NamedTuple):
    threads: int = 1
    started: float = 0.0  # by `perf_counter`
    seconds: float = inf
    progress: Progress | None = None
