"""Running kernels so that Ctrl-C and time limits can stop them."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from math import inf
from queue import Empty, SimpleQueue
from time import perf_counter

from fourply.support.executor import POLL_SECONDS, raise_if_cancelled


def supervise(
    tasks: Sequence[Callable[[], object]],
    stop: Callable[[], None],
    deadline: float = inf,
    tick: Callable[[], None] | None = None,
) -> None:
    """Run each task in a thread until one ends, the deadline passes or an exception arrives.

    Python handles signals only between kernel calls, so the calling thread just waits, calling
    `tick` now and then. `stop` must make every task return soon, and all have when this does.
    """
    endings: SimpleQueue[BaseException | None] = SimpleQueue()

    def run(task: Callable[[], object]) -> None:
        try:
            task()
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
        stop()
        for thread in threads:
            if thread.ident is not None:
                thread.join()
