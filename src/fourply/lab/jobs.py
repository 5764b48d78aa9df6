"""Each request's work, in a thread of its own that stops when nobody is waiting for it.

A pool would make a quick request queue behind slow ones. The kernels release the GIL, and every
long loop calls `raise_if_cancelled`.
"""

from __future__ import annotations

import asyncio
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from time import monotonic

from pydantic import BaseModel
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from fourply.lab import limits
from fourply.lab.problems import RefusalError, refusal_for
from fourply.support.executor import POLL_SECONDS, cancelled_by, raise_if_cancelled

Work = Callable[[], Iterable[BaseModel]]
Event = bytes | RefusalError | None  # a line, a failure, or the end


class Jobs:
    """The requests in progress."""

    def __init__(self) -> None:
        self.running: set[Job] = set()
        self.stopping = False

    def stop(self) -> None:
        self.stopping = True


class Job(Response, ABC):
    """A response that runs `work`, once `after` is set, and sends what it yields.

    The status waits for the first line, so that a bad question gets a 4xx from a stream too.
    """

    def __init__(self, jobs: Jobs, work: Work, after: threading.Event | None = None) -> None:
        super().__init__()
        self._jobs, self._work, self._after = jobs, work, after
        self._events: asyncio.Queue[Event] = asyncio.Queue()
        self._abandoned = False
        self._deadline = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if len(self._jobs.running) >= limits.REQUESTS:
            message = f"The lab is already working on {limits.REQUESTS} requests. Try again soon."
            await RefusalError("busy", message).response()(scope, receive, send)
            return
        self._jobs.running.add(self)
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._run, args=(loop,), name="lab job", daemon=True).start()
        watcher = loop.create_task(self._watch(receive))
        try:
            first = await self._events.get()
            if isinstance(first, RefusalError):
                await first.response()(scope, receive, send)
            elif not self._abandoned:
                await self._respond(first, send)
        finally:
            self._abandoned = True
            watcher.cancel()

    @abstractmethod
    async def _respond(self, first: bytes | None, send: Send) -> None: ...

    async def _watch(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._abandoned = True
        self._events.put_nowait(None)

    def _run(self, loop: asyncio.AbstractEventLoop) -> None:
        def post(event: Event) -> None:
            with suppress(RuntimeError):  # the server has gone
                loop.call_soon_threadsafe(self._events.put_nowait, event)

        ending: Event = None
        try:
            self._produce(post)
        except CancelledError:
            ending = self._cause_of_cancellation()
        except Exception as error:
            ending = refusal_for(error)
        self._jobs.running.discard(self)
        post(ending)

    def _produce(self, post: Callable[[Event], None]) -> None:
        while self._after and not self._after.wait(POLL_SECONDS):
            if self._abandoned or self._jobs.stopping:
                raise CancelledError
        self._deadline = monotonic() + limits.SECONDS
        with cancelled_by(self._is_cancelled):
            for answer in self._work():
                post(answer.model_dump_json(by_alias=True).encode())
                self._deadline = monotonic() + limits.SECONDS
                raise_if_cancelled()

    def _is_cancelled(self) -> bool:
        return self._abandoned or self._jobs.stopping or monotonic() > self._deadline

    def _cause_of_cancellation(self) -> RefusalError:
        if self._jobs.stopping:
            return RefusalError("stopping", "The lab has stopped. Run `fourply lab` to go on.")
        return RefusalError(
            "time-limit",
            f"This took over {limits.SECONDS} s, which is the lab's limit. Choose a smaller depth "
            "or a smaller board.",
        )


class AnswerJob(Job):
    media_type = "application/json"

    async def _respond(self, first: bytes | None, send: Send) -> None:
        headers = Response(first, media_type=self.media_type).raw_headers
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": first})


class StreamJob(Job):
    media_type = "application/x-ndjson"

    async def _respond(self, first: bytes | None, send: Send) -> None:
        headers = [(b"content-type", self.media_type.encode())]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        event: Event = first
        while isinstance(event, bytes):
            await send({"type": "http.response.body", "body": event + b"\n", "more_body": True})
            event = await self._events.get()
        await send({"type": "http.response.body", "body": event.body + b"\n" if event else b""})
