"""What every request passes through first.

Any web page can make a browser send requests to 127.0.0.1. `Origin` gives those away, and `Host`
gives away a page that has pointed its own name at this machine.
"""

from __future__ import annotations

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fourply.lab import limits
from fourply.lab.problems import RefusalError
from fourply.lab.web.accounts import is_own_account
from fourply.lab.web.jobs import response_for

# Any port, so that the lab works through an SSH tunnel.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",  # an upgrade must not meet the last version's modules
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            _require_own_page(Headers(scope=scope))
            if "\0" in scope["path"]:  # older versions of Starlette fail on it
                raise RefusalError("not-found", "There is no such file.")
            await self._app(scope, receive, send_with_headers)
        except RefusalError as refusal:
            await response_for(refusal.reply)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass


def _require_own_page(headers: Headers) -> None:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        raise RefusalError(
            "forbidden", "The lab answers only to 127.0.0.1 and localhost. Open it by that name."
        )
    if any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("origin")):
        raise RefusalError("forbidden", "The lab answers only its own page, not another site's.")


def require_own_account(request: Request) -> None:
    if not is_own_account(request.scope["client"], request.scope["server"]):
        message = "The lab's saved workspace is open only to the account that started the lab."
        raise RefusalError("forbidden", message)


async def body_of(request: Request) -> bytes:
    """The body, if it is JSON and small enough."""
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > limits.BODY_BYTES:
            message = f"A request may have at most {limits.BODY_BYTES:,} bytes. Send less."
            raise RefusalError("too-large", message, 413)
    media_type = request.headers.get("content-type", "").partition(";")[0]
    if body and media_type.strip().lower() != "application/json":
        raise RefusalError("bad-input", "Send the body with Content-Type: application/json.", 415)
    return bytes(body)
