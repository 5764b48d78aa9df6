"""The ways in which users' code can misbehave."""

from __future__ import annotations

from enum import StrEnum

from fourply.support.errors import FourplyError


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
