"""A submission that gives no answer at all, and what that is called."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from fourply.grading.checks import causes
from fourply.grading.checks.cases import LOAD
from fourply.grading.findings import Code, Finding, Part
from fourply.support.classroom import LibraryLockedError
from fourply.support.errors import suggestion
from fourply.workers.faults import Reason

if TYPE_CHECKING:
    from fourply.grading.checks.submission import Submission

FUNCTIONS = {Part.SEARCH: "create_ab_minimax_player", Part.EVALUATION: "eval_fn"}
_PARAMETERS = {
    Part.SEARCH: "eval_fn, depth_cutoff",
    Part.EVALUATION: "board, max_player, player_up",
}
_OWN_FRAME = re.compile(r'(?m)^  File ".*\bfourply[/\\].*", line .*\n(    .*\n)*')


class Failure(NamedTuple):
    kind: str  # the name of an exception, or a `Reason` if the whole worker was lost
    message: str
    evidence: str

    @property
    def lost_worker(self) -> bool:
        return isinstance(self.kind, Reason)


class FailureError(Exception):
    """The file did not load."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


def finding_for(failure: Failure, part: Part | None) -> Finding:
    """`part` is the one that was running, or None while the file was loading."""
    message = failure.message
    if failure.kind == LibraryLockedError.__name__:
        code, cause = Code.USES_LIBRARY_SEARCH, causes.LIBRARY
        message = message.replace(f"{failure.kind}: ", "")
    elif failure.kind == Reason.TIMEOUT:
        code, cause = Code.TIMEOUT, causes.SLOW[part]
        message = f"{f'The {part}' if part else 'Loading the file'} took too long. {message}"
    else:
        code = Code.CRASH if part else Code.LOAD_ERROR
        cause = causes.FAILURES.get(failure.kind, causes.CRASH if part else causes.LOADING)
    evidence = _OWN_FRAME.sub("", f"{failure.evidence}\n").strip()
    return Finding(code, (part,) if part else tuple(Part), message, cause, evidence=evidence)


def missing_function(part: Part, submission: Submission) -> Finding:
    name = FUNCTIONS[part]
    others = [other for other in submission.functions if other not in FUNCTIONS.values()]
    near = suggestion(name, others).replace("Did you mean", "Is it the one called")
    return Finding(
        Code.MISSING_FUNCTION,
        (part,),
        f"{submission.name} has no function {name}.",
        f"Define {name}({_PARAMETERS[part]}) at the top level, spelled just so.{near}",
        rerun=LOAD,
    )
