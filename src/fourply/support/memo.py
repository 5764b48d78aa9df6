"""A bounded cache for the places where `lru_cache` would take most of the time."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")


class Memo(dict[int, Value]):
    """`memo[key]` is `compute(key)`. When it is full it forgets everything."""

    def __init__(self, compute: Callable[[int], Value], limit: int) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: int) -> Value:
        if len(self) >= self._limit:
            self.clear()
        self[key] = value = self._compute(key)
        return value
