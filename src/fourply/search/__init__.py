"""Textbook minimax and alpha-beta, in plain Python."""

from typing import Any

from fourply.search.textbook import Search
from fourply.support.classroom import refuse_in_class


def _new_unless_in_class(cls: type[Search], *_: Any, **__: Any) -> Search:
    refuse_in_class("Fourply's own search")
    return object.__new__(cls)


# Set here, it keeps the textbook to the algorithm, and no import of it can miss the lock.
Search.__new__ = _new_unless_in_class  # type: ignore[assignment, method-assign]
