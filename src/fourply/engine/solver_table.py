"""One board size's transposition table, and the threads that search over it."""

from __future__ import annotations

import threading
from functools import partial
from time import perf_counter

import numpy as np

from fourply.engine.buffers import aligned_zeros
from fourply.engine.errors import TimeLimitError
from fourply.engine.ordering_weights import Weights, set_weights, tuned_weights
from fourply.engine.supervisor import MOST_TASKS, Task, supervise
from fourply.engine.watch import Watch
from fourply.game.geometry import Geometry
from fourply.kernels.entry_points import load_kernel
from fourply.kernels.solver.searcher import BUCKET_WORDS, BUSY_WORDS, SEARCHER, UNFINISHED

HUGE_PAGE = 2 << 20
# So many nodes take a few milliseconds: too few to need Ctrl-C, or to be worth starting threads.
INLINE_NODES = 30_000
NO_NODE_LIMIT = 1 << 60

_solve, _clear = load_kernel("solve"), load_kernel("clear")
_LOADED_AT = perf_counter()  # loading may have compiled them, which no time limit pays for


class SearchRecord:
    """The kernel's record for one thread."""

    def __init__(self, geometry: Geometry, words: np.ndarray, weights: Weights) -> None:
        self.words = words
        self.state = state = aligned_zeros(1, SEARCHER)
        self.address: int = state.ctypes.data
        state["board"], state["bottom"] = geometry.board, geometry.bottom
        state["width"], state["stride"] = geometry.width, geometry.stride
        state["last_rows"] = geometry.mask(lambda column, row: (geometry.height - row) % 2 == 0)
        masks = [geometry.column_masks[column] for column in geometry.centre_first]
        state["column_masks"][0, : geometry.width] = masks
        state["table_address"] = words.ctypes.data
        state["buckets"] = len(words) // BUCKET_WORDS
        set_weights(state[0], geometry, weights)

    @property
    def nodes(self) -> int:
        return int(self.state["nodes"][0])


class SolverTable:
    """Any number of threads may call `score` at once: each borrows searchers of its own."""

    def __init__(self, geometry: Geometry, megabytes: int) -> None:
        self.geometry = geometry
        self.words = aligned_zeros(megabytes << 17, np.int64, HUGE_PAGE)
        self._searchers: list[SearchRecord] = []
        self._idle = [self._new_searcher()]
        self._added_nodes, self._adding = 0, threading.Lock()

    @property
    def nodes(self) -> int:
        return self._added_nodes + sum(searcher.nodes for searcher in self._searchers)

    def add_nodes(self, nodes: int) -> None:
        """Count the work of a searcher that is not one of this table's own."""
        with self._adding:
            self._added_nodes += nodes

    def clear(self) -> None:
        _clear(self.words.ctypes.data, len(self.words))
        self._added_nodes = 0
        for searcher in self._searchers:
            searcher.state["nodes"] = 0

    def score(self, mover: int, filled: int, least: int, most: int, watch: Watch) -> int:
        """The score of a position that nobody has won, clamped between `least` and `most`."""
        deadline = max(watch.started, _LOADED_AT) + watch.seconds
        check_time(deadline)
        searcher = self._borrow()
        score = _solve(searcher.address, mover, filled, least, most, INLINE_NODES)
        self._idle.append(searcher)
        if score != UNFINISHED:
            return score
        return self._score_in_threads((mover, filled, least, most), watch, deadline)

    def _score_in_threads(
        self, question: tuple[int, int, int, int], watch: Watch, deadline: float
    ) -> int:
        team = [self._borrow() for _ in range(min(watch.threads, MOST_TASKS))]
        busy = aligned_zeros(BUSY_WORDS, np.int64)
        for searcher in team:
            searcher.state["busy_address"] = busy.ctypes.data if len(team) > 1 else 0
        scores: list[int] = []

        def search(searcher: SearchRecord) -> None:
            scores.append(_solve(searcher.address, *question, NO_NODE_LIMIT))

        def report() -> None:
            if watch.progress:
                watch.progress(self.nodes)

        def release() -> None:
            for searcher in team:
                searcher.state["stop"] = searcher.state["busy_address"] = 0
            self._idle += team

        tasks = [Task(partial(search, searcher), searcher.state[0]) for searcher in team]
        try:
            supervise(tasks, deadline, report)
        except Exception:  # not after Ctrl-C, since a second one may leave the team running
            release()
            raise
        release()
        if min(scores) == UNFINISHED:
            check_time(deadline)  # nothing else stops a whole team without an exception
        return min(scores)

    def _borrow(self) -> SearchRecord:
        try:
            return self._idle.pop()
        except IndexError:
            return self._new_searcher()

    def _new_searcher(self) -> SearchRecord:
        searcher = SearchRecord(self.geometry, self.words, tuned_weights())
        self._searchers.append(searcher)
        return searcher


def check_time(deadline: float) -> None:
    if perf_counter() >= deadline:
        raise TimeLimitError("The solver ran out of time. Allow more, or give a later position.")
