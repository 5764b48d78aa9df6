"""One board size's transposition table, and the threads that search over it."""

from __future__ import annotations

from functools import partial

import numpy as np

from fourply.engine.buffers import aligned_zeros
from fourply.engine.ordering_weights import Weights, set_weights, tuned_weights
from fourply.engine.supervisor import supervise
from fourply.engine.watch import Watch
from fourply.game.geometry import Geometry
from fourply.kernels.solver import driver, table
from fourply.kernels.solver.sharing import BUSY_WORDS
from fourply.kernels.solver.worker import WORKER

HUGE_PAGE = 2 << 20
# So many nodes take a few milliseconds: too few to need Ctrl-C, or to be worth starting threads.
INLINE_NODES = 30_000
NO_NODE_LIMIT = 1 << 60


class Worker:
    """The kernel's record for one thread."""

    def __init__(self, geometry: Geometry, words: np.ndarray, weights: Weights) -> None:
        self.state = state = aligned_zeros(1, WORKER)
        self.address: int = state.ctypes.data
        state["board"], state["bottom"] = geometry.board, geometry.bottom
        state["width"], state["stride"] = geometry.width, geometry.stride
        state["last_rows"] = geometry.mask(lambda column, row: (geometry.height - row) % 2 == 0)
        masks = [geometry.column_masks[column] for column in geometry.centre_first]
        state["column_masks"][0, : geometry.width] = masks
        state["table_address"] = words.ctypes.data
        state["buckets"] = len(words) // table.BUCKET_WORDS
        set_weights(state[0], geometry, weights)

    @property
    def nodes(self) -> int:
        return int(self.state["nodes"][0])


class SolverTable:
    """Any number of threads may call `score` at once: each borrows workers of its own."""

    def __init__(self, geometry: Geometry, megabytes: int) -> None:
        self.geometry = geometry
        self._words = aligned_zeros(megabytes << 17, np.int64, HUGE_PAGE)
        self._workers: list[Worker] = []
        self._idle = [self._new_worker()]

    @property
    def nodes(self) -> int:
        return sum(worker.nodes for worker in self._workers)

    def clear(self) -> None:
        table.clear(self._words.ctypes.data, len(self._words))
        for worker in self._workers:
            worker.state["nodes"] = 0

    def score(self, mover: int, filled: int, least: int, most: int, watch: Watch) -> int:
        """The score of a position that nobody has won, clamped between `least` and `most`."""
        watch.check_time()
        worker = self._borrow()
        score = driver.solve(worker.address, mover, filled, least, most, INLINE_NODES)
        self._idle.append(worker)
        if score != driver.UNFINISHED:
            return score
        return self._score_in_threads((mover, filled, least, most), watch)

    def _score_in_threads(self, question: tuple[int, int, int, int], watch: Watch) -> int:
        team = [self._borrow() for _ in range(watch.threads)]
        busy = aligned_zeros(BUSY_WORDS, np.int64)
        for worker in team:
            worker.state["busy_address"] = busy.ctypes.data if len(team) > 1 else 0
        scores: list[int] = []

        def search(worker: Worker) -> None:
            scores.append(driver.solve(worker.address, *question, NO_NODE_LIMIT))

        def set_stop(stop: bool = True) -> None:
            for worker in team:
                worker.state["stop"] = stop

        def report() -> None:
            if watch.progress:
                watch.progress(self.nodes)

        def release() -> None:
            set_stop(False)
            for worker in team:
                worker.state["busy_address"] = 0
            self._idle += team

        tasks = [partial(search, worker) for worker in team]
        try:
            supervise(tasks, set_stop, watch.deadline, report)
        except Exception:  # not after Ctrl-C, since a second one may leave the team running
            release()
            raise
        release()
        if min(scores) == driver.UNFINISHED:
            watch.check_time()  # nothing else stops a whole team without an exception
        return min(scores)

    def _borrow(self) -> Worker:
        try:
            return self._idle.pop()
        except IndexError:
            return self._new_worker()

    def _new_worker(self) -> Worker:
        worker = Worker(self.geometry, self._words, tuned_weights())
        self._workers.append(worker)
        return worker
