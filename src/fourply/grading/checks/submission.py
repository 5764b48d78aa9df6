"""A submission in its worker, as the checker sees it."""

from __future__ import annotations

from collections.abc import Sequence
from time import monotonic
from typing import Any, Self

from fourply.arena.limits import MoveLimits
from fourply.grading.checks.cases import Case
from fourply.grading.checks.failures import FUNCTIONS, Failure, FailureError
from fourply.grading.checks.host import Request
from fourply.grading.checks.trial import Call, Trial
from fourply.grading.checks.values import valued_tree
from fourply.grading.findings import Part
from fourply.workers.faults import Fault, Reason
from fourply.workers.worker import Worker

_HANDLER = "fourply.grading.checks.host:SubmissionHost"
_OUTPUT_KB = 64 << 10  # a search that prints at every node is untidy, but not wrong
_SEARCHES_IN_ALL = 12  # times the limit for one
_LONGEST_TEXT = 4000


class Submission:
    """Starts a new worker whenever the last was lost, so one part cannot fail the other."""

    def __init__(self, source: str, name: str, seconds: float) -> None:
        self.name, self.functions = name, list[str]()
        self._source, self._seconds = source, seconds
        self._worker: Worker | None = None
        self._spent = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker:
            self._worker.close()

    def start(self) -> None:
        self._worker = Worker(_HANDLER, memory_mb=MoveLimits.memory_mb, output_kb=_OUTPUT_KB)
        reply, failure = self._call("load", self._source, self.name)
        if failure:
            self._worker.close()
            raise FailureError(failure)
        self.functions = reply["functions"]

    def has(self, part: Part) -> bool:
        return FUNCTIONS[part] in self.functions

    def search(self, case: Case, depth_cutoff: int | None = None) -> Trial:
        """`depth_cutoff` makes up for a search that is known to miscount the case's depth."""
        tree, values = valued_tree(case)
        if self._spent > (allowance := _SEARCHES_IN_ALL * self._seconds):
            overdue = Failure(Reason.TIMEOUT, f"Its cases took over {allowance:g} s in all.", "")
            return Trial(case, tree, values, [], None, "", overdue)
        started = monotonic()
        reply, failure = self._call("search", _request(case, depth_cutoff or case.depth))
        self._spent += min(monotonic() - started, self._seconds)
        calls = list(map(Call._make, zip(*reply.get("calls", ()), strict=True)))
        answer = _tamed(reply.get("answer", ""))
        return Trial(case, tree, values, calls, reply.get("move"), answer, failure)

    def printed_during(self, case: Case) -> str:
        """The test values are the checker's, so a student's own `print` is how to see them."""
        reply, _ = self._call("printed_during", _request(case, case.depth))
        return _tamed(reply.get("printed", "")).rstrip()

    def evaluate(self, questions: Sequence[tuple[str, str]]) -> tuple[list[Any], Failure | None]:
        """`eval_fn`'s answers for `(moves, max_player)`, as far as it got."""
        reply, failure = self._call("evaluate", questions)
        values = reply.get("values", [])
        return [_tamed(value) if isinstance(value, str) else value for value in values], failure

    def _call(self, method: str, *arguments: object) -> tuple[dict[str, Any], Failure | None]:
        try:
            if not (self._worker and self._worker.alive):
                self.start()
            assert self._worker
            reply = self._worker.call(method, *arguments, seconds=self._seconds)
        except Fault as fault:
            return {}, Failure(fault.reason, fault.message, fault.evidence)
        except FailureError as error:
            return {}, error.failure
        return reply, Failure(*map(_tamed, reply["failure"])) if "failure" in reply else None


def _request(case: Case, depth_cutoff: int) -> Request:
    tree, values = valued_tree(case)
    return Request(
        moves=case.moves,
        depth=case.depth,
        depth_cutoff=depth_cutoff,
        keys=[tree.keys[leaf] for leaf in tree.leaves],
        values=[values[leaf] for leaf in tree.leaves],
        primer=case.primer,
        salt=case.salt,
    )


def _tamed(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        text = f"{text[: _LONGEST_TEXT // 2]}\n...\n{text[-_LONGEST_TEXT // 2 :]}"
    return text.encode(errors="backslashreplace").decode()
