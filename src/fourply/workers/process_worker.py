"""Calling a Python object in another process."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from fourply.support.errors import FourplyError
from fourply.workers import serving
from fourply.workers.channel import decode, encode
from fourply.workers.clocks import WorkClock
from fourply.workers.faults import Fault, FaultReason
from fourply.workers.process import GARBLED, Process
from fourply.workers.system import Program, python_command

_START_SECONDS = 120.0


class ProcessWorker(Process):
    """A process that holds one object made by `handler`, which is written `module:callable`.

    One that is `in_class` is confined, and its seconds are those of a `WorkClock`.
    """

    def __init__(
        self, handler: str, *, memory_mb: int, output_kb: int, in_class: bool = False
    ) -> None:
        program = Program(python_command(serving.__name__, handler), handler, confined=in_class)
        super().__init__(program, memory_mb=memory_mb, output_kb=output_kb)
        try:
            ready = self.ask(b"", _START_SECONDS)
        except Fault as fault:  # no user's code has run, so nobody must lose a game for it
            raise FourplyError(f"Cannot start a worker process. {fault.detail}") from None
        self.seconds_used = 0.0
        if in_class:
            self._clock = WorkClock(*decode(ready))

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """What the handler's method returns, as plain JSON data, or a `Fault` that ends it."""
        line = self.ask(encode((method, *arguments)), seconds)
        problem: tuple[FaultReason, str, str] = FaultReason.CRASH, GARBLED, ""
        with suppress(ValueError):
            match decode(line + self._unread):  # a second line is no part of any answer
                case [value]:
                    return value
                case [str(reason), str(message), str(trace)]:
                    problem = FaultReason(reason), message, trace
        fault = self._transcript.fault(*problem)
        self.close()
        raise fault
