"""Turning an error in a user's code into a `Fault`. This runs in the worker."""

from __future__ import annotations

import linecache
import re
from traceback import TracebackException

from fourply.players.python_file import IllegalChoiceError, NonIntegerChoiceError
from fourply.players.user_code import InputReadError, UnreadableError, UserCodeError
from fourply.search.evaluation import EvaluationError
from fourply.support.classroom import LibraryLockedError
from fourply.workers.confinement import denial_note
from fourply.workers.faults import Fault, FaultReason

_REASONS = {
    IllegalChoiceError: FaultReason.ILLEGAL_MOVE,
    NonIntegerChoiceError: FaultReason.NON_INTEGER_MOVE,
    InputReadError: FaultReason.READ_INPUT,
    LibraryLockedError: FaultReason.USES_LIBRARY_SEARCH,
    MemoryError: FaultReason.MEMORY,
    SystemExit: FaultReason.EXIT,
}
_OURS = (UserCodeError, EvaluationError, UnreadableError)
_LOADING = re.compile(r"<frozen importlib|\bfourply.players.\w+\.py$")


def diagnose(error: UserCodeError) -> Fault:
    cause: BaseException = error
    while isinstance(cause, _OURS) and cause.__cause__:
        cause = cause.__cause__
    reason = next((r for kind, r in _REASONS.items() if isinstance(cause, kind)), FaultReason.CRASH)
    trace = "" if isinstance(cause, _OURS) else _traceback(cause, error)
    return Fault(reason, str(error) + denial_note(cause), trace)


def _traceback(cause: BaseException, error: UserCodeError) -> str:
    """The user's frames and what they called, quoting the source, which may be on no disk here."""
    for name, source in error.sources.items():
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    frames = cause.__traceback__
    while frames and frames.tb_frame.f_code.co_filename not in error.sources:
        frames = frames.tb_next
    trace = TracebackException(type(cause), cause, frames)
    trace.stack[:] = [frame for frame in trace.stack if not _LOADING.search(frame.filename)]
    return error.tidy("".join(trace.format()))
