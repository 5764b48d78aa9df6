"""A progress line on standard error, on a terminal only, for jobs that turn out to be slow."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from fourply.cli.output import console, is_terminal
from fourply.render.words import printable

_DELAY, _INTERVAL = 1.0, 0.1  # seconds


@contextmanager
def progress(message: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a spinner, or with `total` a bar. Yields a function to call with each amount done."""
    line = _ProgressLine(message, total)
    if is_terminal(sys.stderr):
        line.start()
    try:
        yield line.advance
    finally:
        line.finished.set()
        if line.is_alive():
            line.join()


class _ProgressLine(threading.Thread):
    def __init__(self, message: str, total: int | None) -> None:
        super().__init__(daemon=True)
        self.message, self.total, self.done = message, total, 0
        self.finished = threading.Event()

    def advance(self, amount: int) -> None:
        self.done += amount

    def run(self) -> None:
        started = monotonic()
        if self.finished.wait(_DELAY):
            return
        from rich import progress as bars

        columns = [bars.SpinnerColumn("line"), bars.TextColumn("{task.description}", markup=False)]
        if self.total:
            columns += [bars.BarColumn(), bars.MofNCompleteColumn()]
        display = bars.Progress(
            *columns,
            bars.TimeElapsedColumn(),
            console=console(sys.stderr),
            get_time=monotonic,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,  # the job's own thread owns the streams
            redirect_stderr=False,
        )
        task = display.add_task(printable(self.message), total=self.total)
        display.tasks[0].start_time = started
        with display:
            while not self.finished.wait(_INTERVAL):
                display.update(task, completed=self.done, refresh=True)
