"""The ways in which users' code can misbehave."""

from __future__ import annotations

import re
import traceback
from enum import StrEnum

from fourply.support.errors import FourplyError

WALL_UNIT, WORK_UNIT = "s", "s of CPU time or sleep"
_OWN_FRAME = re.compile(r'(?m)^  File ".*\bfourply[/\\].*", line .*\n(    .*\n)*')


class FaultReason(StrEnum):
    TIMEOUT = "timeout"
    CRASH = "crash"
    EXIT = "exit"
    ILLEGAL_MOVE = "illegal-move"
    NON_INTEGER_MOVE = "non-integer-move"
    OUTPUT_FLOOD = "output-flood"
    READ_INPUT = "read-input"
    MEMORY = "memory"
    KILLED = "killed"
    USES_LIBRARY_SEARCH = "uses-library-search"


class Fault(FourplyError):
    """A player misbehaved. `evidence` holds the traceback and its last output, if there are any."""

    def __init__(self, reason: FaultReason, message: str, evidence: str = "") -> None:
        super().__init__(reason, message, evidence)
        self.reason, self.message, self.evidence = reason, message, evidence

    def __str__(self) -> str:
        return self.message

    @property
    def detail(self) -> str:
        return f"{self.message}\n\n{self.evidence}".strip()


def as_fault(error: BaseException) -> Fault:
    if isinstance(error, Fault):
        return error
    reason = FaultReason.MEMORY if isinstance(error, MemoryError) else FaultReason.CRASH
    lines = traceback.format_exception(error)
    return Fault(reason, lines[-1].strip(), "".join(lines))


def too_slow(seconds: float, unit: str) -> tuple[FaultReason, str]:
    return FaultReason.TIMEOUT, f"It gave no answer in {seconds:g} {unit}."


def exited_with(status: int) -> tuple[FaultReason, str]:
    return FaultReason.EXIT, f"Its process exited with status {status}."


def without_own_frames(evidence: str) -> str:
    return _OWN_FRAME.sub("", f"{evidence}\n").strip()
