"""Turning whatever goes wrong into a status and a `Problem`."""

from __future__ import annotations

import json
import logging
from traceback import format_exception
from typing import NamedTuple

from pydantic import ValidationError

from fourply.engine.errors import NumbaMissingError, TimeLimitError
from fourply.lab.schemas.common import Code
from fourply.players.wrapping import without_wrapper
from fourply.render.words import printable
from fourply.support.errors import FourplyError
from fourply.support.webassembly import IN_WASM
from fourply.workers.faults import Fault, without_own_frames

log = logging.getLogger(__name__)

_LONGEST_MESSAGE = 5000
_STATUSES: dict[Code, int] = {
    "forbidden": 403,
    "not-found": 404,
    "busy": 429,
    "internal": 500,
    "stopping": 503,
}


class Reply(NamedTuple):
    """One JSON object from the service, with the status that the API's manual gives it."""

    json: str
    status: int = 200


class RefusalError(FourplyError):
    def __init__(self, code: Code, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.code, self.status = code, status or _STATUSES.get(code, 422)

    @property
    def reply(self) -> Reply:
        message = printable(str(self)[:_LONGEST_MESSAGE])
        return Reply(json.dumps({"error": message, "code": self.code}), self.status)


def refusal_for(error: BaseException) -> RefusalError:
    match error:
        case RefusalError():
            return error
        case Fault():
            return RefusalError("player-fault", without_wrapper(without_own_frames(error.detail)))
        case TimeLimitError():
            return RefusalError("time-limit", str(error))
        case NumbaMissingError():
            return RefusalError("unsolvable", str(error))
        case MemoryError():
            advice = "Close other tabs and programs, then try again."
            return RefusalError("too-large", f"There is not enough memory for this. {advice}")
        case FourplyError():
            return RefusalError("bad-input", str(error))
    log.error("The lab failed on a request. This is a bug.\n%s", "".join(format_exception(error)))
    where = "The browser's console" if IN_WASM else "Its terminal"
    return RefusalError("internal", f"The lab failed on this request. {where} says why.")


def invalid(error: ValidationError) -> RefusalError:
    """The first of Pydantic's messages, with the key that it is about."""
    first = error.errors()[0]
    keys = [str(key)[:100] for key in first["loc"]]
    message = first["msg"]
    if keys[-1:] == ["int"] and first["type"] == "int_type":  # a `Number` has two branches
        keys, message = keys[:-1], "Input should be a finite number"
    elif first["type"] == "extra_forbidden":
        message = "This route takes no such key"
    code: Code = "too-large" if first["type"].endswith("too_long") else "bad-input"
    return RefusalError(code, f"{'.'.join(keys) or 'The body'}: {message}.")


def require_at_most(most: int, given: int, what: str, where: str = "") -> int:
    if given > most:
        raise RefusalError("too-large", f"{what} may be at most {most:,}{where}, not {given:,}.")
    return given
