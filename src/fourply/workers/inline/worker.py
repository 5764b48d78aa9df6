"""Calling a handler in this process, with the faults that it would have in another."""

from __future__ import annotations

import io
import pkgutil
import signal
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import Context, copy_context
from importlib import import_module
from time import monotonic
from types import FrameType
from typing import Any, NoReturn

from fourply.support.executor import raise_if_cancelled
from fourply.workers.channel import decode, encode
from fourply.workers.faults import (
    WALL_UNIT,
    WORK_UNIT,
    Fault,
    as_fault,
    exited_with,
    too_slow,
)
from fourply.workers.inline.interior import Interior
from fourply.workers.output import Transcript

_LIBRARIES = frozenset({"fourply", "numpy", *sys.stdlib_module_names})
_FRAMES_SHOWN = 15


class _Stopped(KeyboardInterrupt):
    """Unwinds the user's code. As with Ctrl-C, nothing of ours takes it for an error there."""


class InlineWorker:
    """It has the methods of a `ProcessWorker`. All of them share one limit on memory."""

    def __init__(
        self, handler: str, *, memory_mb: int, output_kb: int, in_class: bool = False
    ) -> None:
        self.alive, self.seconds_used = True, 0.0
        self._unit = WORK_UNIT if in_class else WALL_UNIT
        self._limits = import_module("fourply_limits")  # JavaScript: only the code worker has it
        self._transcript, self._context = Transcript(output_kb), Context()
        self._handler = pkgutil.resolve_name(handler)()
        self._interior = Interior(_Output(self._print), self._exit)
        self._ending: Fault | CancelledError | None = None

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """What the handler's method returns, as plain JSON data, or a `Fault` that ends it."""
        assert self.alive, "the worker has ended"
        self._started, self._seconds, self._callers = monotonic(), seconds, copy_context()
        try:
            raise_if_cancelled()
            self._transcript.start()
            reply = self._context.run(self._answer, encode((method, *arguments)))
            if self._ending:  # even if the code caught the interrupt, and went on to answer
                raise self._ending
            return decode(reply)[0]
        except BaseException:
            self.close()
            raise
        finally:
            self.seconds_used += monotonic() - self._started

    def close(self) -> None:
        if self.alive:
            self.alive, self._handler = False, None
            self._interior.close()

    def _answer(self, request: bytes) -> bytes:
        method, *arguments = decode(request)
        signal.signal(signal.SIGALRM, self._on_alarm)
        self._limits.start(self._seconds)
        try:
            try:
                with self._interior.entered():
                    return encode([getattr(self._handler, method)(*arguments)])
            finally:
                self._limits.stop()
                self._show_output()
        except BaseException as error:
            if not self._ending:
                fault = as_fault(error)
                self._ending = self._transcript.fault(fault.reason, fault.message, fault.evidence)
            return b""

    def _on_alarm(self, _: int, frame: FrameType | None) -> None:
        frames = _users_frames(frame)
        if frames and not self._ending:
            self._interior.flush()
            self._show_output()
        if not self._ending:
            try:
                self._callers.copy().run(raise_if_cancelled)
            except CancelledError:
                self._end(CancelledError())
            if not self._ending and monotonic() - self._started < self._seconds:
                return
            self._limits.hurry()
        if not frames:
            return  # our own code is tidying up, or is about to call theirs
        if not self._ending:
            self._transcript.keep(_stack_text(frames).encode(errors="replace"))
            self._end(self._transcript.fault(*too_slow(self._seconds, self._unit)))
        raise _Stopped

    def _print(self, output: bytes) -> None:
        try:
            if not self._ending:
                self._transcript.count(output)
        except Fault as flood:
            self._end(flood.with_traceback(None))

    def _show_output(self) -> None:
        """Now, and not with the answer: code that is stopped gives none."""
        if text := self._transcript.take_printed():
            self._limits.show(text)

    def _exit(self, status: int) -> NoReturn:
        self._interior.flush()
        self._end(self._transcript.fault(*exited_with(status)))
        raise _Stopped

    def _end(self, cause: Fault | CancelledError) -> None:
        """The alarm now rings on and on, which gets out of a loop round a bare `except:`."""
        self._ending = self._ending or cause
        self._limits.hurry()


class _Output(io.RawIOBase):
    def __init__(self, take: Callable[[bytes], None]) -> None:
        self._take = take

    def writable(self) -> bool:
        return True

    def write(self, output: Any) -> int:
        self._take(bytes(output))
        return len(output)


def _users_frames(frame: FrameType | None) -> list[FrameType]:
    """Those inside the call, the innermost first. There are none while its output is written."""
    frames = []
    while frame and frame.f_globals is not globals():
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _LIBRARIES:
            frames.append(frame)
        frame = frame.f_back
    return frames if frame else []


def _stack_text(frames: list[FrameType]) -> str:
    """As `faulthandler` writes it for a process that is stopped."""
    places = (
        f'  File "{frame.f_code.co_filename}", line {frame.f_lineno} in {frame.f_code.co_name}\n'
        for frame in frames[:_FRAMES_SHOWN]
    )
    return f"Stack (most recent call first):\n{''.join(places)}"
