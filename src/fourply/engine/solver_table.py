"""One board size's transposition table, and the threads that search over it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter

import numpy as np

from fourply.engine.buffers import CACHE_LINE, aligned_zeros
from fourply.engine.errors import TimeLimitError
from fourply.engine.ordering_weights import Weights, set_weights, tuned_weights
from fourply.engine.supervisor import MOST_TASKS, Task, supervise
from fourply.engine.watch import Watch
from fourply.game.geometry import Geometry
from fourply.kernels.entry_points import load_kernel
from fourply.kernels.records import NO_NODE_LIMIT, halves, pack_cells, set_shape
from fourply.kernels.solver.searcher import BUSY_WORDS, SEARCHER, UNFINISHED
from fourply.kernels.variants import Variant, variant_for
from fourply.support.webassembly import IN_WASM

HUGE_PAGE = CACHE_LINE if IN_WASM else 2 << 20  # a browser has none, and pays for all padding
# So many nodes take a few milliseconds: too few to need Ctrl-C, or to be worth starting threads.
INLINE_NODES = 30_000
_MIRROR_PLIES = 14


class SearchRecord:
    """The kernel's record for one thread."""

    def __init__(
        self, geometry: Geometry, variant: Variant, words: np.ndarray, weights: Weights
    ) -> None:
        self.words = words
        self.state = state = aligned_zeros(1, SEARCHER, HUGE_PAGE)
        self.address: int = state.ctypes.data
        set_shape(state[0], geometry)
        masks = [geometry.column_masks[column] for column in geometry.centre_first]
        masks += [0] * (variant.lanes - len(masks))
        pack_cells(state["column_masks"][0], [masks], variant.words)
        state["mirror_empties"] = geometry.size - _MIRROR_PLIES
        state["table_address"], state["table_words"] = words.ctypes.data, len(words)
        set_weights(state[0], geometry, variant.lanes, weights)

    def forget(self) -> None:
        self.state["own_table"] = self.state["good_moves"] = self.state["last_moves"] = 0

    @property
    def nodes(self) -> int:
        return int(self.state["nodes"][0])


class SolverTable:
    """Any number of threads may call `score` at once: each borrows searchers of its own."""

    def __init__(self, geometry: Geometry, megabytes: int) -> None:
        self.geometry, self.variant = geometry, variant_for(geometry)
        self._solve, self._clear = solver_kernels(self.variant)
        self._loaded_at = perf_counter()
        self.words = aligned_zeros(megabytes << 17, np.int64, HUGE_PAGE)
        self._searchers: list[SearchRecord] = []
        self._idle = [self._new_searcher()]

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._searchers)

    def clear(self) -> None:
        self._clear(self.words.ctypes.data, len(self.words))
        idle = [self._borrow() for _ in self._idle[:]]  # one that is searching keeps its own table
        for searcher in idle:
            searcher.forget()
        self._idle += reversed(idle)
        for searcher in self._searchers:
            searcher.state["nodes"] = 0

    def deadline(self, watch: Watch) -> float:
        """Loading may have compiled the kernels, which no time limit pays for."""
        return max(watch.started, self._loaded_at) + watch.seconds

    def score(self, mover: int, filled: int, least: int, most: int, watch: Watch) -> int:
        """The score of a position that nobody has won, clamped between `least` and `most`."""
        deadline = self.deadline(watch)
        check_time(deadline)
        searcher, question = self._borrow(), (*halves(mover), *halves(filled), least, most)
        score = self._solve(searcher.address, *question, INLINE_NODES)
        self._idle.append(searcher)
        if score != UNFINISHED:
            return score
        return self._score_in_threads(question, watch, deadline)

    @contextmanager
    def team(self, size: int) -> Iterator[list[SearchRecord]]:
        """Searchers for one position, who know of each other's work."""
        team, busy = [self._borrow() for _ in range(size)], aligned_zeros(BUSY_WORDS, np.int64)
        for searcher in team:
            searcher.state["busy_address"] = busy.ctypes.data if size > 1 else 0
        try:
            yield team
        except Exception:  # not after Ctrl-C, since a second one may leave the team running
            self._release(team)
            raise
        self._release(team)

    def _score_in_threads(self, question: tuple[int, ...], watch: Watch, deadline: float) -> int:
        scores: list[int] = []

        def search(searcher: SearchRecord) -> None:
            scores.append(self._solve(searcher.address, *question, NO_NODE_LIMIT))

        def report() -> None:
            if watch.progress:
                watch.progress(self.nodes)

        with self.team(min(watch.threads, MOST_TASKS)) as team:
            tasks = [Task(partial(search, searcher), searcher.state[0]) for searcher in team]
            supervise(tasks, deadline, report)
        if min(scores) == UNFINISHED:
            check_time(deadline)  # nothing else stops a whole team without an exception
        return min(scores)

    def _release(self, team: list[SearchRecord]) -> None:
        for searcher in team:
            searcher.state["stop"] = searcher.state["busy_address"] = 0
        self._idle += team

    def _borrow(self) -> SearchRecord:
        try:
            return self._idle.pop()
        except IndexError:
            return self._new_searcher()

    def _new_searcher(self) -> SearchRecord:
        searcher = SearchRecord(
            self.geometry, self.variant, self.words, tuned_weights(self.geometry)
        )
        self._searchers.append(searcher)
        return searcher


def solver_kernels(variant: Variant) -> tuple[Callable[..., int], Callable[..., int]]:
    return load_kernel("solve", variant), load_kernel("clear", variant)


def check_time(deadline: float) -> None:
    if perf_counter() >= deadline:
        raise TimeLimitError(
            "The solver ran out of time: this position is out of reach in the time allowed. "
            "Allow more, or give a later position."
        )
