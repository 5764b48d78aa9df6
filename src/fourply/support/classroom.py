"""The switch that makes Fourply's own searches and presets refuse to do a student's work.

It catches a call, not a cheat: code in the same process can always turn the switch off.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from fourply.support.errors import FourplyError

_locked = False


class LibraryLockedError(FourplyError):
    """A submission called something that it is meant to write itself."""


@contextmanager
def library_locked() -> Iterator[None]:
    """Surround a student's code. This holds for the whole process, so use it in a worker."""
    global _locked
    before, _locked = _locked, True
    try:
        yield
    finally:
        _locked = before


def refuse_in_class(what: str) -> None:
    if _locked:
        raise LibraryLockedError(f"{what} does not run in a class's submission. Write your own.")
