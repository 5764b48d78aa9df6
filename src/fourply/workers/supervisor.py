"""A worker's parent process, which sees to it that nothing of the worker is left behind.

The caller holds the other end of a socket, the lifeline. However the caller ends, SIGKILL included,
the system closes that end, and the supervisor wakes. A thread in the worker could not do this: one
long call into C, such as `10**10**10`, would keep it from ever running.
"""

from __future__ import annotations

import faulthandler
import os
import resource
import select
import signal
import struct
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from time import sleep
from typing import NamedTuple, NoReturn

import psutil

from fourply.workers.channel import decode
from fourply.workers.confinement import confine_to, landlock_version, readable_paths
from fourply.workers.serving import serve

# The caller sends a line with the memory limit, any folder and any argv, and later one of these.
STOP, SHOW_STACK = b".", b"?"
REPORT = struct.Struct("i?")  # the answer: the exit status, and whether it passed the memory limit

_TICK_SECONDS = 0.1
_CENSUS_TICKS = 5  # between searches for a command's children, which read every process's parent
# A command that is refused memory only crashes, and Java and Go reserve more than they use. So a
# command is judged by what it holds, and is refused only far beyond its limit.
_SPARE_MB = 2048
_STACK_WAITS, _STACK_WAIT_SECONDS = 100, 0.005
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


class Ends(NamedTuple):
    """The file descriptors that lead to the caller."""

    lifeline: int
    requests: int
    replies: int
    output: int


def prepare(confined: bool) -> None:
    """Do once, before any fork, the slow things that every supervisor needs."""
    _linux_prctl()
    tempfile.gettempdir()
    psutil.Process().memory_info()
    if confined and landlock_version():
        readable_paths()


def supervise(make_handler: Callable[[], object] | None, ends: Ends, confined: bool) -> None:
    """Run a worker in an empty folder until it or the lifeline ends, then clear up and report."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with open(ends.lifeline, "rb", buffering=0, closefd=False) as lifeline:
        if not (order := lifeline.readline()):
            return
    memory_mb, own_folder, *argv = decode(order)
    if prctl := _linux_prctl():
        prctl(_PR_SET_CHILD_SUBREAPER, 1)  # the worker's orphans become ours, even daemons
    with tempfile.TemporaryDirectory(prefix="fourply-", ignore_cleanup_errors=True) as folder:
        if (pid := os.fork()) == 0:
            data_mb = memory_mb if make_handler else memory_mb + _SPARE_MB
            _become_worker(make_handler, argv, ends, data_mb, own_folder or folder, confined)
        os.close(ends.requests)
        os.close(ends.output)
        if make_handler:  # a command may close its output early, and must not then seem to be gone
            os.close(ends.replies)
        worker, over_memory = psutil.Process(pid), False
        try:
            over_memory = _watch(worker, ends.lifeline, memory_mb, is_command=not make_handler)
        finally:
            status = _kill_family(worker)
    with suppress(OSError):
        os.write(ends.lifeline, REPORT.pack(status, over_memory))


def _become_worker(
    make_handler: Callable[[], object] | None,
    argv: list[str],
    ends: Ends,
    memory_mb: int,
    folder: str,
    confined: bool,
) -> NoReturn:
    try:
        os.setsid()
        if prctl := _linux_prctl():
            prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # in case the supervisor itself is killed
        for stream, end in enumerate((ends.requests, ends.replies, ends.output)):
            os.dup2(end, stream)
        for end in ends:
            os.close(end)
        os.chdir(folder)
        # Unlike RLIMIT_AS, this does not count the large libraries that NumPy and Numba map.
        for limit, most in ((resource.RLIMIT_DATA, memory_mb << 20), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # a lower limit is already in force
                resource.setrlimit(limit, (most, most))
        if confined:
            confine_to(folder)
        if make_handler:
            # Chaining to the default action ends the process once the stack is written.
            faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)
            serve(make_handler)
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execv(argv[0], argv)
    except OSError as error:
        os.write(2, f"It cannot be run: {error.strerror}.".encode())
    finally:
        os._exit(1)


def _watch(worker: psutil.Process, lifeline: int, memory_mb: int, *, is_command: bool) -> bool:
    """Wait until the worker must go, and return whether that is for its memory."""
    family, ticks = [worker], count()
    while not select.select([lifeline], [], [], _TICK_SECONDS)[0]:
        if _has_ended(worker):
            return False
        # A command may be a script that starts another.
        if is_command and next(ticks) % _CENSUS_TICKS == 0:
            family = psutil.Process().children(recursive=True)
        # macOS does not enforce the limit on data, and Linux leaves shared memory out of it.
        if sum(map(_memory_of, family)) > memory_mb << 20:
            return True
    with suppress(ConnectionError):
        if os.read(lifeline, 1) == SHOW_STACK:
            os.kill(worker.pid, signal.SIGUSR1)
            for _ in range(_STACK_WAITS):
                if _has_ended(worker):
                    break
                sleep(_STACK_WAIT_SECONDS)
    return False


def _memory_of(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0


def _has_ended(worker: psutil.Process) -> bool:
    """This does not reap it, so its number cannot pass to a stranger before the group is killed."""
    return worker.status() == psutil.STATUS_ZOMBIE


def _kill_family(worker: psutil.Process) -> int:
    """Kill the worker and its descendants, and return the worker's exit status."""
    if not _linux_prctl():
        _kill_descendants(worker)  # once they are orphans, only Linux can tell whose they were
    with suppress(OSError):
        os.killpg(worker.pid, signal.SIGKILL)
    os.kill(worker.pid, signal.SIGKILL)  # it may be too young to have a group
    status = os.waitstatus_to_exitcode(os.waitpid(worker.pid, 0)[1])
    with suppress(ChildProcessError):  # raised when no child is left
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                _kill_descendants(psutil.Process())
    return status


def _kill_descendants(process: psutil.Process) -> None:
    with suppress(psutil.Error):
        for descendant in process.children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()


@cache
def _linux_prctl() -> Callable[[int, int], object] | None:
    if sys.platform != "linux":
        return None
    import ctypes

    prctl = ctypes.CDLL(None).prctl
    prctl.argtypes = ctypes.c_int, ctypes.c_ulong
    return prctl
