"""Calling a submission in its worker."""

from __future__ import annotations

from typing import Any

from fourply.grading.adapting.adapter import MARK
from fourply.grading.adapting.errors import AdapterError
from fourply.grading.checks.running.failures import Failure, adapter_error
from fourply.players.bundle import Bundle
from fourply.players.limits import MoveLimits
from fourply.players.unpacking import packed
from fourply.support.text import shortened
from fourply.workers.faults import Fault
from fourply.workers.worker import Worker

_HANDLER = "fourply.grading.checks.running.host:SubmissionHost"
_OUTPUT_KB = 64 << 10  # a search that prints at every node is untidy, but not wrong
_LONGEST_TEXT = 4000


class Runner:
    """Starts a new worker whenever the last was lost, so one part cannot fail the other."""

    def __init__(self, bundle: Bundle, seconds: float) -> None:
        self._bundle, self.name, self.seconds = bundle, bundle.name, seconds
        self.functions: list[str] = []
        self.seconds_used = 0.0  # in all, as a class's workers count them
        self._worker: Worker | None = None

    def load(self) -> Failure | None:
        """Run the file in a new worker."""
        self._worker = Worker(
            _HANDLER, memory_mb=MoveLimits.memory_mb, output_kb=_OUTPUT_KB, in_class=True
        )
        reply, failure = self._send("load", packed(self._bundle))
        if failure:
            self.close()
        self.functions = reply.get("functions", self.functions)
        return failure

    def call(self, method: str, *arguments: object) -> tuple[dict[str, Any], Failure | None]:
        """The reply from that method of `SubmissionHost` as far as it got, and what stopped it."""
        if not (self._worker and self._worker.alive) and (failure := self.load()):
            return {}, failure
        return self._send(method, *arguments)

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _send(self, method: str, *arguments: object) -> tuple[dict[str, Any], Failure | None]:
        assert self._worker
        before = self._worker.seconds_used
        try:
            reply = self._worker.call(method, *arguments, seconds=self.seconds)
        except Fault as fault:
            return {}, Failure(fault.reason, fault.message, fault.evidence)
        finally:
            self.seconds_used += self._worker.seconds_used - before
        short = {name: _short(value) for name, value in reply.items()}
        failure = Failure(*short["failure"]) if "failure" in short else None
        if failure and failure.kind == AdapterError.__name__ and self.name.endswith(MARK):
            raise adapter_error(failure)
        return short, failure


def _short(value: Any) -> Any:
    """Text in a reply is the submission's, so it may be of any length and hold anything."""
    if isinstance(value, list):
        return [shortened(item, _LONGEST_TEXT) if isinstance(item, str) else item for item in value]
    return shortened(value, _LONGEST_TEXT) if isinstance(value, str) else value
