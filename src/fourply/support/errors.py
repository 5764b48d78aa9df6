"""The root of every error that a user can cause."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any


class FourplyError(Exception):
    """Something a user did or supplied cannot be used. The message says how to fix it."""


class InputError(FourplyError, ValueError):
    """An argument, a position or a file's content is wrong."""


def whole_number(value: Any, name: str, least: int, most: int | None = None) -> int:
    """Return `value` as an int, or raise an error that names it and its range."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number = operator.index(value)
        if least <= number and (most is None or number <= most):
            return number
    span = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise InputError(f"{name} must be a whole number {span}, not {value!r}.")


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the known word nearest to `word`, or nothing if none is near."""
    import difflib  # slow to import, and only errors need it

    nearest = difflib.get_close_matches(word, list(known), n=1, cutoff=0.5)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""
