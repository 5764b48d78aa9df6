"""Worker processes on POSIX, as their caller sees them."""

from __future__ import annotations

import atexit
import os
import select
import socket
import subprocess
import threading
from contextlib import suppress

from fourply.support.errors import FourplyError
from fourply.workers import keeper, nursery
from fourply.workers.process import CHUNK, Ending, environment, python_command

_STOP_SECONDS = 30  # a keeper needs milliseconds, unless the machine is thrashing


class ForkedProcess:
    def __init__(self, handler: str, memory_mb: int) -> None:
        self._lifeline, lifeline = socket.socketpair()
        requests, self._requests = os.pipe()
        self._replies, replies = os.pipe()
        self._output, output = os.pipe()
        far_ends = keeper.Ends(lifeline.detach(), requests, replies, output)
        try:
            _fork(handler, memory_mb, far_ends)
        except BaseException:
            self._close()
            raise
        finally:
            for end in far_ends:
                os.close(end)
        self._unsent = b""
        os.set_blocking(self._requests, False)
        os.set_blocking(self._output, False)
        self._poll = select.poll()
        # In this order, a poll that finds a reply also finds what was printed before it.
        self._poll.register(self._replies, select.POLLIN)
        self._poll.register(self._output, select.POLLIN)

    def send(self, data: bytes) -> None:
        try:
            self._unsent = data[os.write(self._requests, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            self._unsent = b""
        if self._unsent:
            self._poll.register(self._requests, select.POLLOUT)

    def receive(self, seconds: float) -> tuple[bytes | None, bytes]:
        reply: bytes | None = b""
        output = b""
        for end, _ in self._poll.poll(seconds * 1000):
            if end == self._replies:
                reply = os.read(end, CHUNK) or None
            elif end == self._requests:
                self._poll.unregister(end)
                self.send(self._unsent)
            elif not (output := os.read(end, CHUNK)):
                self._poll.unregister(end)
        return reply, output

    def stop(self, *, show_stack: bool = False) -> Ending:
        report = output = b""
        try:
            with suppress(OSError):  # the keeper has already reported and gone
                self._lifeline.send(keeper.SHOW_STACK if show_stack else keeper.STOP)
            with suppress(OSError):
                self._lifeline.settimeout(_STOP_SECONDS)
                report = self._lifeline.recv(keeper.REPORT.size)
            with suppress(BlockingIOError):
                output = os.read(self._output, CHUNK)
        finally:
            self._close()
        status, over_memory = keeper.REPORT.unpack(report) if report else (None, False)
        return Ending(status, over_memory, output)

    def _close(self) -> None:
        self._lifeline.close()
        for end in (self._requests, self._replies, self._output):
            os.close(end)


class _Nursery:
    """The process that forks workers for one handler. It ends when this process does."""

    def __init__(self, handler: str) -> None:
        self._orders, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                python_command(nursery.__name__, handler),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=environment(),
                # A signal to our whole group, such as Ctrl-C, must leave the keepers to clear up.
                start_new_session=True,
            )
        atexit.register(self.close)

    def fork(self, memory_mb: int, ends: keeper.Ends) -> bool:
        try:
            socket.send_fds(self._orders, [nursery.ORDER.pack(memory_mb)], ends)
            return bool(self._orders.recv(1))
        except OSError:
            return False

    def close(self) -> None:
        self._orders.close()
        self._process.wait()


_nurseries: dict[str, _Nursery] = {}
_lock = threading.Lock()


def _fork(handler: str, memory_mb: int, ends: keeper.Ends) -> None:
    with _lock:
        if handler in _nurseries:
            if _nurseries[handler].fork(memory_mb, ends):
                return
            _nurseries.pop(handler).close()  # something killed it
        _nurseries[handler] = _Nursery(handler)
        if not _nurseries[handler].fork(memory_mb, ends):
            raise FourplyError("Cannot start a worker process. Is the machine out of memory?")
