"""Talking to any command in lines of text, and naming whatever goes wrong there."""

from __future__ import annotations

import errno
import shutil
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from fourply.support.errors import FourplyError, InputError
from fourply.support.executor import POLL_SECONDS, raise_if_cancelled
from fourply.workers.clocks import WallClock
from fourply.workers.faults import Fault, FaultReason, exited_with, too_slow
from fourply.workers.open_files import most_processes
from fourply.workers.output import Transcript
from fourply.workers.system import Ending, Program, SystemProcess

if sys.platform == "win32":
    from fourply.workers.spawned import SpawnedProcess as _NativeProcess
else:
    from fourply.workers.forked import ForkedProcess as _NativeProcess

GARBLED = "It wrote over the channel that carries its answers."

_LONGEST_LINE = 16 << 20
_SENT_FROM_OUTSIDE = ("SIGKILL", "SIGTERM")


class Process:
    """A command, in an empty folder unless it names one. Nothing that it starts outlives it.

    Any exception from `ask` ends it, since nothing in it can be trusted any more.
    """

    def __init__(self, program: Program, *, memory_mb: int, output_kb: int) -> None:
        self._memory_mb = memory_mb
        # A command's unfinished line is printed output. A handler's is part of its answer.
        self._is_command = not program.handler
        self._transcript, self._unread = Transcript(output_kb), bytearray()
        self._clock = WallClock()
        self.seconds_used = 0.0  # by all its answers so far
        name, *arguments = program.argv
        if not (path := shutil.which(name)):
            raise InputError(f"There is no program {name!r} that can be run. Check its name.")
        program = program._replace(argv=[str(Path(path).absolute()), *arguments])
        most_processes()  # makes room for its pipes
        try:
            self._process: SystemProcess | None = _NativeProcess(program, memory_mb)
        except OSError as error:
            advice = " Use fewer --workers." if error.errno == errno.EMFILE else ""
            raise FourplyError(f"Cannot start a process: {error.strerror}.{advice}") from None

    @property
    def alive(self) -> bool:
        return self._process is not None

    def ask(
        self, request: bytes, seconds: float, is_answer: Callable[[bytes], bool] = lambda _: True
    ) -> bytes:
        """The next line that `is_answer`, or a `Fault`. Lines before it count as printed output."""
        assert self._process, "the process has ended"
        self._clock.start()
        try:
            self._process.send(request)
            return self._await_answer(self._process, seconds, is_answer)
        except BaseException:
            self._stop()
            raise
        finally:
            self._clock.stop()
            self.seconds_used += self._clock.seconds

    def fail(self, reason: FaultReason, message: str) -> Fault:
        """End it for a wrong answer. The fault has what it printed."""
        self._stop()
        return self._transcript.fault(reason, message)

    def close(self) -> None:
        self._stop()

    def _await_answer(
        self, process: SystemProcess, seconds: float, is_answer: Callable[[bytes], bool]
    ) -> bytes:
        self._transcript.start()
        searched = 0
        while True:
            while end := self._unread.find(b"\n", searched) + 1:
                line, searched = bytes(self._unread[:end]), 0
                del self._unread[:end]
                if is_answer(line):
                    return line
                self._transcript.count(line)
            if (searched := len(self._unread)) > _LONGEST_LINE:
                if self._is_command:
                    self._transcript.count(bytes(self._unread))
                raise self._transcript.fault(FaultReason.CRASH, GARBLED)
            if (left := seconds - self._clock.seconds) <= 0:
                self._stop(show_stack=True)
                raise self._transcript.fault(*too_slow(seconds, self._clock.unit))
            raise_if_cancelled()
            part, output = process.receive(min(left, POLL_SECONDS))
            self._clock.tick(answering=bool(part))
            if output:
                self._transcript.count(output)
            if part is None:
                raise self._transcript.fault(*self._cause_of(self._stop()))
            self._unread += part

    def _stop(self, *, show_stack: bool = False) -> Ending:
        process, self._process = self._process, None
        ending = process.stop(show_stack=show_stack) if process else Ending(None)
        if self._is_command:
            self._transcript.keep(bytes(self._unread))
            self._unread.clear()
        self._transcript.keep(ending.output)
        return ending

    def _cause_of(self, ending: Ending) -> tuple[FaultReason, str]:
        if ending.over_memory:
            return FaultReason.MEMORY, f"It used more than {self._memory_mb:,} MB of memory."
        if ending.status is None:
            return FaultReason.KILLED, "Its process was killed."
        if ending.status >= 0:
            return exited_with(ending.status)
        names = {known.value: known.name for known in signal.Signals}
        name = names.get(-ending.status, f"signal {-ending.status}")
        reason = FaultReason.KILLED if name in _SENT_FROM_OUTSIDE else FaultReason.CRASH
        return reason, f"Its process was ended by {name}."
