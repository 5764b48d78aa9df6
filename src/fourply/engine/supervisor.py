"""Running kernels so that Ctrl-C, cancelling and time limits can stop them."""

from __future__ import annotations

import ctypes
import sys
import threading
from collections.abc import Callable, Sequence
from math import inf
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import NamedTuple

from fourply.kernels.records import Record
from fourply.support.executor import POLL_SECONDS, raise_if_cancelled
from fourply.support.webassembly import IN_WASM

_TICK_SECONDS = 0.02  # without threads, the next request waits until this one is cancelled


class Task(NamedTuple):
    """A call to a kernel, and the record through which it can be stopped."""

    run: Callable[[], object]
    record: Record


def supervise_threads(
    tasks: Sequence[Task], deadline: float = inf, tick: Callable[[], None] | None = None
) -> None:
    """Run each task in a thread until one ends, the deadline passes or an exception arrives.

    Python handles signals only between kernel calls, so the calling thread just waits, calling
    `tick` now and then. Every task has returned when this does.
    """
    endings: SimpleQueue[BaseException | None] = SimpleQueue()

    def run(task: Task) -> None:
        try:
            task.run()
        except BaseException as error:
            endings.put(error)
        else:
            endings.put(None)

    threads = [threading.Thread(target=run, args=(task,), daemon=True) for task in tasks]
    try:
        for thread in threads:
            thread.start()
        while (remaining := deadline - perf_counter()) > 0:
            try:
                failure = endings.get(timeout=min(remaining, POLL_SECONDS))
            except Empty:
                raise_if_cancelled()
                if tick:
                    tick()
                continue
            if failure:
                raise failure
            break
    finally:
        for task in tasks:
            task.record["stop"] = 1
        for thread in threads:
            if thread.ident is not None:
                thread.join()


def supervise_by_polling(
    tasks: Sequence[Task], deadline: float = inf, tick: Callable[[], None] | None = None
) -> None:
    """The same without threads, for a single task: its kernel calls back now and then."""
    [task] = tasks
    failures: list[BaseException] = []
    next_tick = -inf  # at once, or a run of short searches could never be cancelled

    def poll() -> None:
        nonlocal next_tick
        try:
            if (now := perf_counter()) >= deadline:
                task.record["stop"] = 1
            elif now >= next_tick:
                next_tick = now + _TICK_SECONDS
                raise_if_cancelled()
                if tick:
                    tick()
        except BaseException as error:  # it cannot pass through the kernel
            failures.append(error)
            task.record["stop"] = 1

    callback = ctypes.CFUNCTYPE(None)(poll)
    # `ctypes.cast` and `failures[0]` would each make a cycle, which keeps a whole table alive.
    task.record["poll_address"] = ctypes.c_void_p.from_buffer(callback).value
    try:
        task.run()
    finally:
        task.record["poll_address"] = 0
    if failures:
        raise failures.pop()


supervise, MOST_TASKS = (supervise_by_polling, 1) if IN_WASM else (supervise_threads, sys.maxsize)
