"""Many requests on one thread: they take turns, and the one that has had least time goes next.

A turn normally ends with a line of the answer. A long search would hold everyone up, so it gives
way when others wait, and starts again later. Little is lost: the solver's table keeps its work, and
each turn may last as long as all the earlier ones together.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from importlib import import_module
from math import inf
from time import monotonic
from typing import Any, NamedTuple, Protocol

from fourply.lab.problems import Reply, refusal_for
from fourply.lab.service import ROUTES
from fourply.support.executor import cancelled_by

LISTEN_SECONDS = 0.025  # asking the page costs about a millisecond
LEAST_TURN_SECONDS = 0.25
# A test of weights cannot give way in mid-line, so it rests while a slider is being dragged.
DRAG_SECONDS = 0.4
# These change nothing, and give the same lines each time, if not in the same order.
_REPEATABLE = frozenset({"move", "hint", "values", "tree", "scores", "review"})


class Request(NamedTuple):
    route: str
    body: str
    extra: Any
    """What the page sent beside the body, or None. A request with any is never repeated."""
    before_kernels: Callable[[], None]


Service = Callable[[Request], Generator[Reply]]


class Page(Protocol):
    """`js/site/worker.js`. It can tell these things even while Python is busy."""

    def send(self, id: int, line: str, status: int) -> None: ...

    def end(self, id: int) -> None: ...

    def has_mail(self) -> bool:
        """Whether the page has sent a message that the worker has not yet read."""

    def is_wanted(self, id: int) -> bool: ...

    def need_kernels(self, id: int) -> None:
        """Asks for them to be fetched, and for `Dispatcher.take_kernels` to be called."""


@dataclass
class _Job:
    id: int
    request: Request
    replies: Generator[Reply] | None = None
    seconds: float = 0
    awaits_kernels: bool = False
    sent: set[str] = field(default_factory=set)

    @property
    def is_repeatable(self) -> bool:
        return self.request.route in _REPEATABLE and self.request.extra is None


class Dispatcher:
    def __init__(self, service: Service, page: Page) -> None:
        self._service, self._page = service, page
        self._jobs: dict[int, _Job] = {}
        self._has_kernels = False
        self._drag_ends = -inf

    def add(self, id: int, route: str, body: str, extra: str = "null") -> None:
        def before_kernels() -> None:
            if not self._has_kernels:
                self._jobs[id].awaits_kernels = True
                self._page.need_kernels(id)
                raise CancelledError

        self._jobs[id] = _Job(id, Request(route, body, json.loads(extra), before_kernels))
        if route == "values":
            self._drag_ends = monotonic() + DRAG_SECONDS

    def cancel(self, id: int) -> None:
        if (job := self._jobs.pop(id, None)) and job.replies:
            job.replies.close()

    def take_kernels(self) -> None:
        self._has_kernels = True
        for job in self._jobs.values():
            job.awaits_kernels = False

    def is_resting(self) -> bool:
        """After a turn with nothing to do: whether to offer another, with no new message."""
        return any(not job.awaits_kernels for job in self._jobs.values())

    def take_turn(self) -> bool:
        """False if there was nothing to do. The caller reads its messages between turns."""
        able = [job for job in self._jobs.values() if not job.awaits_kernels]
        if monotonic() < self._drag_ends:
            able = [job for job in able if job.request.route != "trial"]
        if not able:
            return False
        job = min(able, key=lambda job: job.seconds)
        started = monotonic()
        try:
            with cancelled_by(self._turn_is_over(job, started, others_wait=len(able) > 1)):
                job.replies = job.replies or self._service(job.request)
                reply = next((new for new in job.replies if new.json not in job.sent), None)
        except CancelledError:
            job.replies = None
            if not (job.is_repeatable or job.awaits_kernels):
                self._finish(job)
        except Exception as error:
            self._pass_on(job, refusal_for(error).reply)
        else:
            self._pass_on(job, reply)
        job.seconds += monotonic() - started
        return True

    def _turn_is_over(self, job: _Job, started: float, *, others_wait: bool) -> Callable[[], bool]:
        listen_at, is_over = started + LISTEN_SECONDS, False
        # A new request is most often a quick one, but a job that is nearly done should finish.
        for_mail = started + (0 if job.seconds else LEAST_TURN_SECONDS)
        for_others = started + max(LEAST_TURN_SECONDS, job.seconds)

        def condition() -> bool:
            nonlocal listen_at, is_over
            if not is_over and (now := monotonic()) >= listen_at:
                has_mail = self._page.has_mail()
                gives_way = (has_mail and now >= for_mail) or (others_wait and now >= for_others)
                is_dropped = has_mail and not self._page.is_wanted(job.id)
                is_over = is_dropped or (gives_way and job.is_repeatable)
                listen_at = monotonic() + LISTEN_SECONDS
            return is_over

        return condition

    def _pass_on(self, job: _Job, reply: Reply | None) -> None:
        if reply:
            self._page.send(job.id, *reply)
            if job.is_repeatable:
                job.sent.add(reply.json)
        if not reply or reply.status != 200 or not ROUTES[job.request.route].is_stream:
            self._finish(job)

    def _finish(self, job: _Job) -> None:
        self.cancel(job.id)
        self._page.end(job.id)


def start(entry: str, assignment: str, page: Page) -> Dispatcher:
    """What the worker calls. `entry` names a module with an `open_service`, such as `page.py`."""
    return Dispatcher(import_module(entry).open_service(json.loads(assignment)), page)
