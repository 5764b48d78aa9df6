"""Worker processes on Windows, which can neither fork nor wait on several pipes at once."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import IO

import psutil

from fourply.workers.job_object import job_for
from fourply.workers.system import CHUNK, Ending, Program, environment

# It starts no child before it is in its job, and Ctrl-C is ours.
_SUSPENDED, _OWN_GROUP = 0x4, 0x200
_EXIT_SECONDS = 1.0  # from closing its pipes to having an exit status
_CHUNKS_AHEAD = 64  # a worker that prints between requests must not fill our memory


class SpawnedProcess:
    def __init__(self, program: Program, memory_mb: int) -> None:
        with ExitStack() as held:
            folder = tempfile.TemporaryDirectory(prefix="fourply-", ignore_cleanup_errors=True)
            empty = held.enter_context(folder)
            self._process = process = subprocess.Popen(
                program.argv,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=program.folder or empty,
                env=environment(),
                creationflags=_SUSPENDED | _OWN_GROUP if sys.platform == "win32" else 0,
            )
            held.callback(process.kill)
            held.enter_context(job_for(process.pid, memory_mb))
            psutil.Process(process.pid).resume()
            self._held = held.pop_all()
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
