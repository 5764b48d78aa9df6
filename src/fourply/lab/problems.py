"""Turning whatever goes wrong into a status and a `Problem`."""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping
from traceback import format_exception
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from fourply.engine.errors import TimeLimitError
from fourply.lab.schemas.common import Code
from fourply.render.words import printable
from fourply.support.errors import FourplyError
from fourply.workers.faults import Fault

log = logging.getLogger(__name__)

_LONGEST_MESSAGE = 5000
_STATUSES: dict[Code, int] = {
    "forbidden": 403,
    "not-found": 404,
    "busy": 429,
    "internal": 500,
    "stopping": 503,
}
_NOT_JSON = "The body is not valid JSON. Send one JSON object, in UTF-8."


class RefusalError(FourplyError):
    def __init__(self, code: Code, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.code, self.status = code, status or _STATUSES.get(code, 422)

    @property
    def body(self) -> bytes:
        message = printable(str(self)[:_LONGEST_MESSAGE])
        return json.dumps({"error": message, "code": self.code}).encode()

    def response(self, headers: Mapping[str, str] | None = None) -> Response:
        return Response(self.body, self.status, headers, "application/json")


def refusal_for(error: BaseException) -> RefusalError:
    match error:
        case RefusalError():
            return error
        case Fault():
            return RefusalError("player-fault", error.detail)
        case TimeLimitError():
            return RefusalError("time-limit", str(error))
        case FourplyError():
            return RefusalError("bad-input", str(error))
        case RequestValidationError():
            return invalid(error)
        case HTTPException(status_code=404):
            return RefusalError("not-found", "Nothing is at this address. The lab is at /.")
        case HTTPException(status_code=400):
            return RefusalError("bad-input", _NOT_JSON, 400)
        case HTTPException():
            message = f"{error.detail}. /api/openapi.json lists the routes."
            return RefusalError("bad-input", message, error.status_code)
    log.error("The lab failed on a request. This is a bug.\n%s", "".join(format_exception(error)))
    return RefusalError("internal", "The lab failed on this request. Its terminal says why.")


def invalid(error: RequestValidationError | ValidationError) -> RefusalError:
    """The first of Pydantic's complaints, with the key that it is about."""
    first: Any = error.errors()[0]
    if first["type"] == "json_invalid":
        return RefusalError("bad-input", _NOT_JSON, 400)
    keys = [str(key)[:100] for key in first["loc"][isinstance(error, RequestValidationError) :]]
    complaint = first["msg"]
    if keys[-1:] == ["int"] and first["type"] == "int_type":  # a `Number` has two branches
        keys, complaint = keys[:-1], "Input should be a finite number"
    elif first["type"] == "extra_forbidden":
        complaint = "This route takes no such key"
    code: Code = "too-large" if first["type"].endswith("too_long") else "bad-input"
    return RefusalError(code, f"{'.'.join(keys) or 'The body'}: {complaint}.")


def require_at_most(most: int, given: int, what: str, where: str = "") -> int:
    if given > most:
        raise RefusalError("too-large", f"{what} may be at most {most:,}{where}, not {given:,}.")
    return given
