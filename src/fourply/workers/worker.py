"""Calling a handler in another process, and naming whatever goes wrong there."""

from __future__ import annotations

import re
import signal
import sys
from time import monotonic
from typing import Any

from fourply.support.errors import FourplyError
from fourply.support.executor import POLL_SECONDS, raise_if_cancelled
from fourply.support.text import shortened
from fourply.workers.channel import COMMON_VALUES, LONGEST_MESSAGE, decode, encode
from fourply.workers.faults import Fault, Reason
from fourply.workers.process import Ending, Process

if sys.platform == "win32":
    from fourply.workers.spawned import SpawnedProcess as _NativeProcess
else:
    from fourply.workers.forked import ForkedProcess as _NativeProcess

_START_SECONDS = 120.0
# A wait that overran by far was a closed laptop or a Ctrl-Z, and the worker does not pay for it.
_LONGEST_WAIT = 5 * POLL_SECONDS
_KEPT_BYTES, _KEPT_LINES, _KEPT_TEXT = 16_000, 20, 4000  # of output, and characters of any text
_OWN_FRAME = re.compile(r'(?m)^  File "(.*\bfourply.(arena|players|search)\b|<frozen ).* in .*\n')
_SENT_FROM_OUTSIDE = ("SIGKILL", "SIGTERM")


class Worker:
    """A process that holds one object made by `handler`, which is written `module:callable`.

    Any exception from `call` ends the process, since nothing in it can be trusted any more.
    """

    def __init__(self, handler: str, *, memory_mb: int, output_kb: int) -> None:
        self._memory_mb, self._output_kb = memory_mb, output_kb
        self._output = b""
        self._process: Process | None = _NativeProcess(handler, memory_mb)
        try:
            self.exchange(b"", _START_SECONDS)
        except Fault as fault:  # no user's code has run, so nobody must lose a game for it
            raise FourplyError(f"Cannot start a worker process. {fault.detail}") from None

    @property
    def alive(self) -> bool:
        return self._process is not None

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """What the handler's method returns, as plain JSON data, or a `Fault`."""
        return self.exchange(encode((method, *arguments)), seconds)

    def exchange(self, request: bytes, seconds: float) -> Any:
        """`call`, for a request that is already encoded."""
        assert self._process, "the worker has ended"
        try:
            self._process.send(request)
            return self._await_value(self._process, seconds)
        except BaseException:
            self._stop()
            raise

    def close(self) -> None:
        self._stop()

    def _await_value(self, process: Process, seconds: float) -> Any:
        reply, printed, left = bytearray(), 0, seconds
        self._output = b""
        while True:
            started = monotonic()
            part, output = process.receive(POLL_SECONDS if left > POLL_SECONDS else left)
            if output:
                printed += len(output)
                self._keep(output)
                if printed > self._output_kb << 10:
                    message = f"It printed more than {self._output_kb:,} kB at one go."
                    raise self._fault(Reason.OUTPUT_FLOOD, message)
            if part is None:
                raise self._fault(*self._cause_of(self._stop()))
            if not reply and part in COMMON_VALUES:
                return COMMON_VALUES[part]
            reply += part
            if part.endswith(b"\n") or len(reply) > LONGEST_MESSAGE:
                return self._value_in(reply)
            raise_if_cancelled()
            left -= min(monotonic() - started, _LONGEST_WAIT)
            if left <= 0:
                self._stop(show_stack=True)
                raise self._fault(Reason.TIMEOUT, f"It gave no answer in {seconds:g} s.")

    def _value_in(self, reply: bytearray) -> Any:
        try:
            match decode(reply):
                case [value]:
                    return value
                case [str(reason), str(message), str(trace)]:
                    raise self._fault(Reason(reason), message, trace)
        except ValueError:
            pass
        raise self._fault(Reason.CRASH, "It wrote over the channel that carries its answers.")

    def _stop(self, *, show_stack: bool = False) -> Ending:
        process, self._process = self._process, None
        ending = process.stop(show_stack=show_stack) if process else Ending(None)
        self._keep(ending.output)
        return ending

    def _keep(self, output: bytes) -> None:
        self._output = (self._output + output)[-_KEPT_BYTES:]

    def _cause_of(self, ending: Ending) -> tuple[Reason, str]:
        if ending.over_memory:
            return Reason.MEMORY, f"It used more than {self._memory_mb:,} MB of memory."
        if ending.status is None:
            return Reason.KILLED, "Its process was killed."
        if ending.status >= 0:
            return Reason.EXIT, f"Its process exited with status {ending.status}."
        names = {known.value: known.name for known in signal.Signals}
        name = names.get(-ending.status, f"signal {-ending.status}")
        reason = Reason.KILLED if name in _SENT_FROM_OUTSIDE else Reason.CRASH
        return reason, f"Its process was ended by {name}."

    def _fault(self, reason: Reason, message: str, trace: str = "") -> Fault:
        lines = _OWN_FRAME.sub("", self._output.decode(errors="replace")).splitlines()
        output = shortened("\n".join(lines[-_KEPT_LINES:]), _KEPT_TEXT).strip()
        message, trace = (shortened(text, _KEPT_TEXT).strip() for text in (message, trace))
        evidence = (trace, output and f"Its last output:\n{output}")
        return Fault(reason, message, "\n\n".join(filter(None, evidence)))
