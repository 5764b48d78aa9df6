"""Answering a pipe's lines as they come, while still working on many at once."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from typing import TypeVar

Item = TypeVar("Item")

_PAUSE_SECONDS = 0.02
_READ_AHEAD = 256


def bursts(items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """The items in runs, each ending where the source pauses. Finish one before taking the next."""
    arrivals: Queue[tuple[Item] | BaseException] = Queue(_READ_AHEAD)

    def read() -> None:
        try:
            for item in items:
                arrivals.put((item,))
            arrivals.put(StopIteration())
        except BaseException as error:
            arrivals.put(error)

    ending: BaseException | None = None

    def arrival() -> tuple[Item] | tuple[()]:
        nonlocal ending
        try:
            found = arrivals.get(timeout=_PAUSE_SECONDS)
        except Empty:
            return ()
        if isinstance(found, BaseException):
            ending = found
            return ()
        return found

    def burst(found: tuple[Item] | tuple[()]) -> Iterator[Item]:
        while found:
            yield found[0]
            found = arrival()

    threading.Thread(target=read, daemon=True).start()
    while ending is None:
        if first := arrival():
            yield burst(first)
    if not isinstance(ending, StopIteration):
        raise ending
