"""Hearing what users' code prints, which is otherwise kept only to explain a fault."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_MOST_BYTES = 20_000
_CUT = "\n(It printed more, which is not shown.)\n"


class Printed:
    """The start of all that workers print inside `collecting`."""

    def __init__(self) -> None:
        self._unread, self._room = bytearray(), _MOST_BYTES

    @contextmanager
    def collecting(self) -> Iterator[None]:
        token = _printed.set(self)
        try:
            yield
        finally:
            _printed.reset(token)

    def take(self) -> str:
        """What is new since the last call."""
        text, self._unread = self._unread.decode(errors="replace"), bytearray()
        return text

    def add(self, output: bytes) -> None:
        if self._room >= 0:
            self._unread += output[: self._room]
            self._room -= len(output)
            if self._room < 0:
                self._unread += _CUT.encode()


_printed: ContextVar[Printed | None] = ContextVar("printed", default=None)


def pass_on(output: bytes) -> None:
    if printed := _printed.get():
        printed.add(output)
