"""Doing many independent tasks at once. Batches of positions and books both run on this."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, TypeVar

from fourply.support.webassembly import IN_WASM

Item = TypeVar("Item")
Result = TypeVar("Result")
Advance = Callable[[int], None]  # is told of each amount of work done

POLL_SECONDS = 0.05  # Windows delivers Ctrl-C only between waits
# How far the workers may run ahead of one slow item. It bounds the memory.
LOOK_AHEAD_PER_WORKER = 64

_cancelled: ContextVar[Callable[[], bool] | None] = ContextVar("cancelled", default=None)


class Executor(Protocol):
    @property
    def workers(self) -> int: ...

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        """Each item's result, in order. Items are read as needed, and closing it stops the work.

        The task and the items must pickle, since they may go to another machine.
        """


class LocalExecutor:
    """Threads, for tasks that spend their time in a kernel or waiting for another process."""

    def __init__(self, workers: int | None = None) -> None:
        self.workers = workers or core_count()

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        if IN_WASM:
            yield from map(task, items)
            return
        cancelled = threading.Event()
        pool = ThreadPoolExecutor(
            self.workers, initializer=_cancelled.set, initargs=(cancelled.is_set,)
        )
        try:
            futures = (pool.submit(task, item) for item in items)
            yield from in_order(futures, LOOK_AHEAD_PER_WORKER * self.workers, _result_of)
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)


class CallingThread:
    """For tasks that must not leave the thread that asks for them."""

    workers = 1

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        yield from map(task, items)


class Pending(Protocol):
    def done(self) -> bool: ...


Job = TypeVar("Job", bound=Pending)


def in_order(
    jobs: Iterable[Job], look_ahead: int, result_of: Callable[[Job], Result]
) -> Generator[Result]:
    """The jobs' results, each as soon as those before it are in, starting only so many ahead."""
    pending: deque[Job] = deque()
    for job in jobs:
        pending.append(job)
        while pending and (len(pending) >= look_ahead or pending[0].done()):
            yield result_of(pending.popleft())
    while pending:
        yield result_of(pending.popleft())


def raise_if_cancelled() -> None:
    """A long task calls this now and then, to stop when nobody is waiting for it any more."""
    cancelled = _cancelled.get()
    if cancelled is not None and cancelled():
        raise CancelledError


@contextmanager
def cancelled_by(condition: Callable[[], bool]) -> Iterator[None]:
    """An executor runs a task inside this, to tell `raise_if_cancelled` when to raise.

    Blocks nest: work stops when any block around it says so.
    """
    outer = _cancelled.get()
    token = _cancelled.set((lambda: outer() or condition()) if outer else condition)
    try:
        yield
    finally:
        _cancelled.reset(token)


def core_count() -> int:
    """The cores that this process may use, which in a container can be fewer than the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _result_of(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()
