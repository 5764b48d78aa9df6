"""A Dask scheduler and its workers, each a process of its own, that listen on 127.0.0.1 only."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

# Dask serves health checks over HTTP even with no dashboard, and by default on every interface.
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_until(condition):
    """The condition's first true value. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.02)
    return value


class LoopbackCluster:
    """`address`, `kill_worker()`, and `client` for looking inside. Workers have one thread each."""

    def __init__(self, folder):
        self.folder, self.workers, self.client = folder, [], None

    def __enter__(self):
        from distributed import Client

        file = self.folder / "scheduler.json"

        def address():
            with suppress(OSError, ValueError):
                return json.loads(file.read_text())["address"]

        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        try:
            self.address = wait_until(address)
            self.client = Client(self.address, set_as_default=False)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.client:
            self.client.close()
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.wait()

    def start_workers(self, total):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        options = "--no-nanny", "--nthreads", "1", "--memory-limit", "0", "--local-directory", "."
        while len(self.workers) < total:
            self.workers.append(self._start("worker", self.address, *options))
        wait_until(lambda: len(self.client.nthreads()) == total)

    def kill_worker(self):
        """End one worker without warning, as a power cut would."""
        worker = self.workers.pop(0)
        worker.kill()
        worker.wait()

    def _start(self, role, *arguments):
        settings = {
            "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path]),  # and our tasks
            # Dask then gives up on a task at its first lost worker, which is the harder case.
            "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0",
        }
        with (self.folder / f"{role}.log").open("a") as log:
            return subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *LOOPBACK],
                cwd=self.folder,
                env={**os.environ, **settings},
                stdout=log,
                stderr=log,
            )
