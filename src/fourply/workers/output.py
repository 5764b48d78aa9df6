"""What users' code prints: its end explains a fault, and its start may be shown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from fourply.support.text import shortened
from fourply.workers.faults import Fault, FaultReason

_KEPT_BYTES, _KEPT_LINES, _KEPT_TEXT = 16_000, 20, 4000  # of output, and characters of any text
_OWN_FRAME = re.compile(r'(?m)^  File "(.*\bfourply.(workers|players|search)\b|<frozen ).* in .*\n')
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


class Transcript:
    """What one worker has printed since its last request."""

    def __init__(self, most_kb: int) -> None:
        self._most_kb = most_kb
        self.start()

    def start(self) -> None:
        self._last, self._size, self._listener = b"", 0, _printed.get()

    def count(self, output: bytes) -> None:
        """Keep it, and raise a `Fault` if it is too much."""
        self.keep(output)
        if self._listener:
            self._listener.add(output)
        self._size += len(output)
        if self._size > self._most_kb << 10:
            message = f"It printed more than {self._most_kb:,} kB at one go."
            raise self.fault(FaultReason.OUTPUT_FLOOD, message)

    def take_printed(self) -> str:
        """For showing at once. Whoever is collecting then does not get it."""
        return self._listener.take() if self._listener else ""

    def keep(self, output: bytes) -> None:
        self._last = (self._last + output)[-_KEPT_BYTES:]

    def fault(self, reason: FaultReason, message: str, trace: str = "") -> Fault:
        lines = _OWN_FRAME.sub("", self._last.decode(errors="replace")).splitlines()
        output = shortened("\n".join(lines[-_KEPT_LINES:]), _KEPT_TEXT).strip()
        message, trace = (shortened(text, _KEPT_TEXT).strip() for text in (message, trace))
        evidence = (trace, output and f"Its last output:\n{output}")
        return Fault(reason, message, "\n\n".join(filter(None, evidence)))
