"""Turning an error in a user's code into a `Fault`. This runs in the worker."""

from __future__ import annotations

import linecache
from traceback import TracebackException

from fourply.players.python_file import IllegalChoiceError, NonIntegerChoiceError
from fourply.players.user_code import InputReadError, UserCodeError
from fourply.search.evaluation import EvaluationError
from fourply.support.classroom import LibraryLockedError
from fourply.workers.faults import Fault, FaultReason

_REASONS = {
    IllegalChoiceError: FaultReason.ILLEGAL_MOVE,
    NonIntegerChoiceError: FaultReason.NON_INTEGER_MOVE,
    InputReadError: FaultReason.READ_INPUT,
    LibraryLockedError: FaultReason.USES_LIBRARY_SEARCH,
    MemoryError: FaultReason.MEMORY,
    SystemExit: FaultReason.EXIT,
}
_OURS = (UserCodeError, EvaluationError)


def diagnose(error: UserCodeError, filename: str, source: str) -> Fault:
    cause: BaseException = error
    while isinstance(cause, _OURS) and cause.__cause__:
        cause = cause.__cause__
    reason = next((r for kind, r in _REASONS.items() if isinstance(cause, kind)), FaultReason.CRASH)
    trace = "" if isinstance(cause, _OURS) else _traceback(cause, filename, source)
    return Fault(reason, str(error), trace)


def _traceback(error: BaseException, filename: str, source: str) -> str:
    """From the user's outermost frame inwards, quoting the source, which may be on no disk here."""
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != filename:
        frames = frames.tb_next
    return "".join(TracebackException(type(error), error, frames).format())
