"""How far a search may go."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from math import inf
from numbers import Real

from fourply.support.errors import InputError, whole_number


class OutOfBudgetError(Exception):
    """Unwinds a search that has reached a limit."""


@dataclass(frozen=True)
class Limits:
    """A search stops at whichever of these it reaches first."""

    depth: int | None = None
    nodes: int | None = None
    seconds: float | None = None

    @classmethod
    def checked(cls, depth: object = None, nodes: object = None, seconds: object = None) -> Limits:
        return cls(
            None if depth is None else checked_depth(depth),
            None if nodes is None else whole_number(nodes, "The node limit", 1),
            None if seconds is None else checked_seconds(seconds),
        )


def checked_depth(depth: object) -> int:
    return whole_number(depth, "The depth", 1)


def checked_seconds(seconds: object) -> float:
    if isinstance(seconds, Real) and not isinstance(seconds, bool):
        with suppress(OverflowError):  # an int can be too large for a float
            if 0 < float(seconds) < inf:
                return float(seconds)
    raise InputError(f"The time limit must be a number of seconds above 0, not {seconds!r}.")
