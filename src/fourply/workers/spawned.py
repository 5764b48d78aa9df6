"""Worker processes on Windows, which can neither fork nor wait on several pipes at once."""

from __future__ import annotations

import os
import pkgutil
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import IO

from fourply.workers.job_object import job_for
from fourply.workers.process import CHUNK, Ending, environment, python_command
from fourply.workers.serving import serve

_EXIT_SECONDS = 1.0  # from closing its pipes to having an exit status
_CHUNKS_AHEAD = 64  # a worker that prints between requests must not fill our memory


class SpawnedProcess:
    def __init__(self, handler: str, memory_mb: int) -> None:
        self._held = ExitStack()
        folder = tempfile.TemporaryDirectory(prefix="fourply-", ignore_cleanup_errors=True)
        self._process = process = subprocess.Popen(
            python_command(__name__, handler, str(memory_mb)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self._held.enter_context(folder),
            env=environment(),
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Ctrl-C is ours
        )
        self._held.enter_context(job_for(process.pid))
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._inbox: SimpleQueue[tuple[bytes | None, bytes]] = SimpleQueue()
        self._room = threading.Semaphore(_CHUNKS_AHEAD)
        self._gone = self._stopped = False
        threading.Thread(target=self._write, args=(process.stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(process.stdout, True), daemon=True).start()
        threading.Thread(target=self._read, args=(process.stderr, False), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._outbox.put(data)

    def receive(self, seconds: float) -> tuple[bytes | None, bytes]:
        try:
            reply, output = self._inbox.get(timeout=seconds)
        except Empty:
            return b"", b""
        self._room.release()
        self._gone = reply is None
        return reply, output

    def stop(self, *, show_stack: bool = False) -> Ending:
        """Windows has no signal that could ask for the stack."""
        self._stopped = True
        self._outbox.put(None)
        self._room.release(2)  # one for each reader
        with self._held:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_EXIT_SECONDS if self._gone else 0)
            self._process.kill()
            return Ending(self._process.wait())

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for data in iter(self._outbox.get, None):
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes], replies: bool) -> None:
        with pipe:
            while not self._stopped and (data := os.read(pipe.fileno(), CHUNK)):
                self._room.acquire()
                self._inbox.put((data, b"") if replies else (b"", data))
        if replies:
            self._inbox.put((None, b""))


def main(handler: str, memory_mb: str) -> None:
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # The caller may have started only a launcher, so the limit is set from in here.
    with job_for(os.getpid(), int(memory_mb)):
        serve(pkgutil.resolve_name(handler), requests, replies)


if __name__ == "__main__":
    main(*sys.argv[1:])
