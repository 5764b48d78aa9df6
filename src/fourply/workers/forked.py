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
from fourply.workers import fork_server, supervisor
from fourply.workers.channel import encode
from fourply.workers.system import CHUNK, Ending, Program, environment, python_command

_STOP_SECONDS = 30  # a supervisor needs milliseconds, unless the machine is thrashing


class ForkedProcess:
    def __init__(self, program: Program, memory_mb: int) -> None:
        self._has_handler = bool(program.handler)
        self._lifeline, lifeline = socket.socketpair()
        requests, self._requests = os.pipe()
        self._replies, replies = os.pipe()
        self._output, output = os.pipe()
        far_ends = supervisor.Ends(lifeline.detach(), requests, replies, output)
        try:
            _fork(program, far_ends)
            argv = () if program.handler else program.argv
            self._lifeline.sendall(encode([memory_mb, program.folder, *argv]))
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
        data = self._unsent + data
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
                self.send(b"")
            elif not (output := os.read(end, CHUNK)):
                self._poll.unregister(end)
        return reply, output

    def stop(self, *, show_stack: bool = False) -> Ending:
        report = output = b""
        show_stack &= self._has_handler  # to another program, the signal may mean anything
        try:
            with suppress(OSError):  # the supervisor has already reported and gone
                self._lifeline.send(supervisor.SHOW_STACK if show_stack else supervisor.STOP)
            with suppress(OSError):
                self._lifeline.settimeout(_STOP_SECONDS)
                report = self._lifeline.recv(supervisor.REPORT.size)
            with suppress(BlockingIOError):
                output = os.read(self._output, CHUNK)
        finally:
            self._close()
        status, over_memory = supervisor.REPORT.unpack(report) if report else (None, False)
        return Ending(status, over_memory, output)

    def _close(self) -> None:
        self._lifeline.close()
        for end in (self._requests, self._replies, self._output):
            os.close(end)


class _ForkServer:
    """The process that forks workers for one handler. It ends when this process does."""

    def __init__(self, handler: str, confined: bool) -> None:
        self._orders, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                python_command(fork_server.__name__, handler, "confined" if confined else ""),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=environment(confined=confined),
                # Ctrl-C goes to our whole group, and must leave the supervisors to clear up.
                start_new_session=True,
            )
        atexit.register(self.close)

    def fork(self, ends: supervisor.Ends) -> bool:
        try:
            socket.send_fds(self._orders, [b"."], ends)
            return bool(self._orders.recv(1))
        except OSError:
            return False

    def close(self) -> None:
        self._orders.close()
        self._process.wait()


_servers: dict[tuple[str, bool], _ForkServer] = {}
_lock = threading.Lock()


def _fork(program: Program, ends: supervisor.Ends) -> None:
    kind = program.handler, program.confined
    with _lock:
        if kind in _servers:
            if _servers[kind].fork(ends):
                return
            _servers.pop(kind).close()  # something killed it
        _servers[kind] = _ForkServer(*kind)
        if not _servers[kind].fork(ends):
            raise FourplyError("Cannot start a worker process. Is the machine out of memory?")
