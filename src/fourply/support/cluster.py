"""The executor for many machines, on Dask distributed."""

from __future__ import annotations

import logging
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Self

from fourply.support.errors import FourplyError, InputError
from fourply.support.executor import LOOK_AHEAD_PER_WORKER, Item, Result, cancelled_by, in_order
from fourply.support.identity import source_digest

_log = logging.getLogger(__name__)

CONNECT_SECONDS = 10.0
_PATIENCE_SECONDS = 1.0  # between checks that a slow task still has workers to run on
_MOST_TRIES = 3  # of one task. By default Dask itself lets each try lose four workers.


class ClusterError(FourplyError):
    """The cluster cannot be reached or used."""


class ClusterExecutor:
    """Runs tasks on the workers of the scheduler at `address`, inside a `with` block.

    A task may run more than once, if a worker is lost, but it gives only one result.
    """

    def __init__(self, address: str) -> None:
        # Given no address, Dask would start a cluster of its own.
        if not address.strip():
            raise InputError("The cluster's address is empty. Write it as tcp://HOST:8786.")
        self.address = address.strip()
        self.workers = 0

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._client = stack.enter_context(_connection(self.address))
            self.workers = self._count_threads()
            if not self.workers:
                raise ClusterError(
                    f"The cluster at {self.address} has no workers. "
                    f"Start some with `dask worker {self.address}`."
                )
            self._check_copies()
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        unfinished: set[_Job] = set()

        def start(item: Item) -> _Job:
            # As bytes, so that Dask does not search the item for tasks and keys of its own.
            payload = pickle.dumps((task, item))
            unfinished.add(job := _Job(payload, self._submit(payload)))
            return job

        def finish(job: _Job) -> Any:
            result = self._result_of(job)
            unfinished.remove(job)
            job.future.release()
            return result

        try:
            yield from in_order(map(start, items), LOOK_AHEAD_PER_WORKER * self.workers, finish)
        finally:
            for job in unfinished:
                job.future.release()  # Dask drops whatever nobody is waiting for

    def ask_every_worker(self, question: Callable[[], Result]) -> list[Result]:
        """The answers of all the workers that are there now."""
        with self._reaching():
            return list(self._client.run(question, on_error="ignore").values())

    def _submit(self, payload: bytes) -> Any:
        with self._reaching():
            return self._client.submit(_run_task, payload, pure=False)

    def _result_of(self, job: _Job) -> Any:
        from distributed import KilledWorker

        tries = 1
        while True:
            with self._reaching():
                try:
                    result, error = job.future.result(_PATIENCE_SECONDS)
                    break
                except TimeoutError:
                    if not self._count_threads():
                        _log.warning("The cluster has lost its workers. Waiting for one to join.")
                except KilledWorker:
                    # Dask gives up on a task that has lost several workers, though it is rarely
                    # to blame: machines are shut down.
                    if (tries := tries + 1) > _MOST_TRIES:
                        raise ClusterError(
                            f"Every worker of {self.address} that takes one of the tasks dies. "
                            "Their logs say why. The usual cause is Dask's --memory-limit."
                        ) from None
                    _log.warning("The cluster keeps losing workers. Their tasks are run again.")
                    job.future = self._submit(job.payload)
        if error is not None:
            raise error
        return result

    def _count_threads(self) -> int:
        with self._reaching():
            return sum(self._client.nthreads().values())

    def _check_copies(self) -> None:
        """Other code would fail obscurely, or quietly give other results."""
        with self._reaching():
            found = self._client.run(source_digest, on_error="return")
            try:
                found[self.address] = self._client.run_on_scheduler(source_digest)
            except ImportError as missing:
                found[self.address] = missing
        for place, theirs in found.items():
            # An OSError is from a worker that has just been lost.
            if theirs != source_digest() and not isinstance(theirs, OSError):
                has = "other code" if isinstance(theirs, str) else "an older Fourply, or none"
                raise ClusterError(
                    f"{place} has {has}. Fourply's files must be the same as here, not only its "
                    "version number. Install the same wheel or commit there, and restart it."
                )

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        from distributed.client import ClosedClientError

        try:
            yield
        except (OSError, CancelledError, ClosedClientError):
            raise ClusterError(
                f"The scheduler at {self.address} is lost. Start it and run the command again."
            ) from None


@dataclass(eq=False)
class _Job:
    payload: bytes
    future: Any

    def done(self) -> bool:
        return bool(self.future.done())


@contextmanager
def _connection(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError(
            'A cluster needs Dask. Install it with: pip install "fourply[cluster]"'
        ) from None
    with _silenced("distributed", "tornado"):
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise ClusterError(
                f"Cannot reach a scheduler at {address}: {error}.\n"
                "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
            ) from None
        try:
            yield client
        finally:
            client.close()


@contextmanager
def _silenced(*names: str) -> Iterator[None]:
    """Dask logs a traceback for each fault, and here they are survived or reported in words."""
    with ExitStack() as stack:
        for logger in map(logging.getLogger, names):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield


def _run_task(payload: bytes) -> tuple[Any, Exception | None]:
    """Runs on a worker. An error is returned, so that it is never taken for one of Dask's."""
    from distributed import get_worker

    worker = get_worker()
    record = worker.state.tasks.get(worker.get_current_task())
    try:
        # Dask cannot stop a running task, but marks it once its client releases it or dies.
        with cancelled_by(lambda: record is None or record.state == "cancelled"):
            task, item = pickle.loads(payload)
            return task(item), None
    except Exception as error:
        return None, error
