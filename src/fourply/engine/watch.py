"""How one call to the solver is run, and what may end it early."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import NamedTuple

from fourply.engine.errors import TimeLimitError

Progress = Callable[[int], None]


class Watch(NamedTuple):
    threads: int = 1
    deadline: float = inf
    progress: Progress | None = None

    def check_time(self) -> None:
        if perf_counter() >= self.deadline:
            raise TimeLimitError(
                "The solver ran out of time. Allow more, or give a later position."
            )
