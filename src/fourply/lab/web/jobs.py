"""Each request's work, in a thread of its own that stops when nobody is waiting for it.

A pool would make a quick request queue behind slow ones. The kernels release the GIL, and every
long loop calls `raise_if_cancelled`.
"""

from __future__ import annotations

import asyncio
import threading
import time
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from fourply.lab import limits
from fourply.lab.problems import RefusalError, Reply
from fourply.lab.service import ROUTES, ask
from fourply.lab.state import Lab
from fourply.support.executor import POLL_SECONDS, cancelled_by, raise_if_cancelled

LINES = "application/x-ndjson"
_STOPPED = RefusalError("stopping", "The lab has stopped. Run `fourply lab` to go on.").reply


def response_for(reply: Reply, headers: Any = None) -> Response:
    return Response(reply.json, reply.status, headers, "application/json")


class Jobs:
    """The requests in progress."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.running: set[Job] = set()
        self.stopping = False

    def wait_for_kernels(self) -> None:
        while not self.lab.is_ready:
            raise_if_cancelled()
            time.sleep(POLL_SECONDS)


class Job(Response):
    """A response that asks the service, and sends its replies.

    The status waits for the first line, so that a bad question gets a 4xx from a stream too.
    """

    def __init__(self, jobs: Jobs, route: str, question: bytes) -> None:
        super().__init__()
        self._jobs, self._route, self._question = jobs, route, question
        self._replies: asyncio.Queue[Reply | None] = asyncio.Queue()  # None is the end
        self._abandoned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if len(self._jobs.running) >= limits.REQUESTS:
            message = f"The lab is already working on {limits.REQUESTS} requests. Try again soon."
            await response_for(RefusalError("busy", message).reply)(scope, receive, send)
            return
        self._jobs.running.add(self)
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._work, args=(loop,), name="lab job", daemon=True).start()
        watcher = loop.create_task(self._watch(receive))
        try:
            first = await self._replies.get()
            if first and (first.status != 200 or not ROUTES[self._route].is_stream):
                await response_for(first)(scope, receive, send)
            else:
                await self._stream(first, send)
        finally:
            self._abandoned = True
            watcher.cancel()

    async def _stream(self, reply: Reply | None, send: Send) -> None:
        headers = [(b"content-type", LINES.encode())]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while reply and not self._abandoned:
            line = f"{reply.json}\n".encode()
            await send({"type": "http.response.body", "body": line, "more_body": True})
            # With lines queued up, nothing else here lets the event loop run. The server would
            # not hear that the client has gone, and would complain of each write.
            await asyncio.sleep(0)
            reply = await self._replies.get()
        await send({"type": "http.response.body"})

    async def _watch(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._abandoned = True
        self._replies.put_nowait(None)

    def _work(self, loop: asyncio.AbstractEventLoop) -> None:
        def post(reply: Reply | None) -> None:
            with suppress(RuntimeError):  # the server has gone
                loop.call_soon_threadsafe(self._replies.put_nowait, reply)

        jobs, ending = self._jobs, None
        replies = ask(jobs.lab, self._route, self._question, jobs.wait_for_kernels)
        try:
            with cancelled_by(lambda: self._abandoned or jobs.stopping), closing(replies):
                for reply in replies:
                    post(reply)
        except CancelledError:
            ending = _STOPPED  # if it was the client that went, nobody reads this
        finally:
            jobs.running.discard(self)
            post(ending)
            post(None)
