"""What a `Process` needs of the system, on any of them."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fourply.workers.confinement import without_secrets

CHUNK = 1 << 16  # a pipe's capacity

_LIBRARIES = ("OMP", "OPENBLAS", "MKL", "NUMBA")


class Program(NamedTuple):
    """A command. It is sent requests on standard input, and replies on standard output."""

    argv: Sequence[str]
    # If the command only serves this `module:callable`, POSIX forks a process that has it loaded.
    handler: str = ""
    confined: bool = False  # only a handler can be
    folder: str = ""  # where it runs, if not in an empty one


class Ending(NamedTuple):
    status: int | None  # as in `subprocess`, or None if nobody saw it end
    over_memory: bool = False
    output: bytes = b""  # what it wrote that had not yet been received


class SystemProcess(Protocol):
    def send(self, data: bytes) -> None:
        """Never blocks and never fails: `receive` shows whether the process has gone."""

    def receive(self, seconds: float) -> tuple[bytes | None, bytes]:
        """Wait so long for some of a reply, or some output. A reply of None means it has gone."""

    def stop(self, *, show_stack: bool = False) -> Ending:
        """End it and all that it started. `show_stack` first makes it write out where it is."""


def python_command(module: str, *arguments: str) -> list[str]:
    # -P keeps the current folder off the path, where an entry may well be called random.py.
    return [sys.executable, "-P", "-m", module, *arguments]


def environment(*, confined: bool = False) -> dict[str, str]:
    return {
        **(without_secrets(os.environ) if confined else os.environ),
        "PYTHONHASHSEED": "0",  # a set of strings has one order in every run
        "PYTHONIOENCODING": "utf-8:backslashreplace",
        **{f"{library}_NUM_THREADS": "1" for library in _LIBRARIES},  # a worker has one core
    }
