"""The time that a worker is charged for, while its caller waits for an answer."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

import psutil

from fourply.support.executor import POLL_SECONDS
from fourply.workers.faults import WALL_UNIT, WORK_UNIT

# A wait that overran by far was a closed laptop or a Ctrl-Z, and the worker does not pay for it.
_LONGEST_WAIT = 5 * POLL_SECONDS
_CENSUS_SECONDS = 1.0  # between searches for child processes, which read every process's parent
_LAST_RESORT = 100  # times the limit, on the wall, for a worker that is stuck inside the system


class WallClock:
    """Call `start` with each request, `tick` after each wait, and `stop` at the end."""

    unit = WALL_UNIT

    def __init__(self) -> None:
        self._waited, self._last_tick = 0.0, monotonic()

    @property
    def seconds(self) -> float:
        """Since `start`."""
        return self._waited

    def start(self) -> None:
        self._waited, self._last_tick = 0.0, monotonic()

    def tick(self, *, answering: bool) -> None:
        before, self._last_tick = self._last_tick, monotonic()
        self._waited += min(self._last_tick - before, _LONGEST_WAIT)

    def stop(self) -> None:
        return


class WorkClock(WallClock):
    """The CPU time of a worker and all that it started, and the time for which they all slept.

    Time spent waiting for a core is neither, so a busy machine costs the worker nothing.
    """

    unit = WORK_UNIT

    def __init__(self, pid: int) -> None:
        super().__init__()
        worker = psutil.Process(pid)
        # The supervisor adopts the worker's orphans. Windows has none.
        self._ancestor = worker if sys.platform == "win32" else worker.parent() or worker
        self._worker, self._family, self._last_census = worker, [worker], monotonic()
        self._cpu = self._cpu_at_start = self._slept = self._last_look = 0.0
        self._was_asleep = False

    @property
    def seconds(self) -> float:
        return max(self._cpu - self._cpu_at_start + self._slept, self._waited / _LAST_RESORT)

    def start(self) -> None:
        super().start()
        self._read_cpu()
        self._cpu_at_start, self._slept, self._last_look = self._cpu, 0.0, 0.0
        self._was_asleep = False

    def tick(self, *, answering: bool) -> None:
        super().tick(answering=answering)
        if answering:  # it may have been asleep only because it had finished
            self._was_asleep = False
            return
        if (interval := self._waited - self._last_look) < POLL_SECONDS:
            return
        if self._was_asleep:
            self._slept += interval
        self._last_look, before = self._waited, self._cpu
        self._read_cpu()
        # Only Linux shows who is waiting for a core.
        self._was_asleep = self._is_asleep() if sys.platform == "linux" else self._cpu == before

    def stop(self) -> None:
        self._read_cpu()

    def _read_cpu(self) -> None:
        if monotonic() - self._last_census > _CENSUS_SECONDS:
            self._take_census()
        total = 0.0
        for process in self._family:
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])  # its own, and its finished children's
        self._cpu = max(self._cpu, total)

    def _is_asleep(self) -> bool:
        if any(map(_is_awake, self._family)):
            return False
        self._take_census()  # it may be waiting for a new child
        return not any(map(_is_awake, self._family))

    def _take_census(self) -> None:
        with suppress(psutil.Error):
            self._family = list({self._worker, *self._ancestor.children(recursive=True)})
        self._last_census = monotonic()


def _is_awake(process: psutil.Process) -> bool:
    """Whether any of its threads is running, or is waiting for a core or a disk."""
    with suppress(OSError):
        for thread in Path(f"/proc/{process.pid}/task").iterdir():
            with suppress(OSError):
                if (thread / "stat").read_bytes().rpartition(b") ")[2].startswith((b"R", b"D")):
                    return True
    return False
