"""Searching arrays of positions on many threads, a span of the array to each at a time."""

from __future__ import annotations

from collections import deque
from contextlib import closing
from functools import partial
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from fourply.engine.buffers import aligned_zeros
from fourply.engine.masks import Words
from fourply.engine.ordering_weights import tuned_weights
from fourply.engine.solver_table import HUGE_PAGE, SearchRecord, SolverTable, check_time
from fourply.engine.supervisor import Task, supervise
from fourply.engine.watch import Watch
from fourply.kernels.solver.batch import solve_each
from fourply.kernels.solver.searcher import BUCKET_WORDS
from fourply.kernels.solver.table import MIN_BUCKETS
from fourply.support.executor import LocalExecutor

# With no more empty cells than this, a search fits a table that stays in the processor's cache.
_SMALL_TABLE_EMPTIES = 28
_LONGEST_SPAN = 512
_SPANS_PER_THREAD = 8  # at least, so that the threads end at about the same time
_LOADED_AT = perf_counter()  # loading may have compiled the kernel, which no time limit pays for


class BatchSearch:
    """Hard positions share the solver's table. For easy ones each thread has a small one."""

    def __init__(self, table: SolverTable, watch: Watch) -> None:
        self._table, self._threads = table, watch.threads
        self._deadline = max(watch.started, _LOADED_AT) + watch.seconds
        self._idle: dict[bool, list[SearchRecord]] = {False: [], True: []}  # by `is_easy`

    def scores(self, movers: Words, filled: Words) -> NDArray[np.int8]:
        """Of positions that nobody has won. Neighbours help each other through the table."""
        scores = np.empty(len(movers), np.int8)
        easy = self._table.geometry.size - np.bitwise_count(filled) <= _SMALL_TABLE_EMPTIES
        spans = [(False, span) for span in self._spans(~easy)]
        spans += [(True, span) for span in self._spans(easy)]

        def search(job: tuple[bool, NDArray[np.intp]]) -> None:
            is_easy, span = job
            scores[span] = self._search(movers[span], filled[span], is_easy)

        with closing(LocalExecutor(self._threads).map(search, spans)) as searches:
            deque(searches, maxlen=0)
        return scores

    def _spans(self, chosen: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
        indices = np.flatnonzero(chosen)
        length = min(_LONGEST_SPAN, 1 + len(indices) // (_SPANS_PER_THREAD * self._threads))
        return [indices[start : start + length] for start in range(0, len(indices), length)]

    def _search(self, movers: Words, filled: Words, is_easy: bool) -> NDArray[np.int8]:
        check_time(self._deadline)
        searcher, scores = self._borrow(is_easy), np.empty(len(movers), np.int8)
        if is_easy and len(movers) == _LONGEST_SPAN:
            searcher.words.fill(0)  # or old costly entries would hold half the table for ever
        searcher.state["stop"] = searcher.state["nodes"] = 0
        run = partial(solve_each, searcher.address, movers, filled, scores)
        supervise([Task(run, searcher.state[0])], self._deadline)
        self._table.add_nodes(searcher.nodes)
        self._idle[is_easy].append(searcher)
        check_time(self._deadline)
        return scores

    def _borrow(self, is_easy: bool) -> SearchRecord:
        try:
            return self._idle[is_easy].pop()
        except IndexError:
            words = _small_table() if is_easy else self._table.words
            return SearchRecord(self._table.geometry, words, tuned_weights())


def _small_table() -> Words:
    """The smallest that is exact, 1 MB, at the start of a huge page."""
    return aligned_zeros(HUGE_PAGE // 8, np.int64, HUGE_PAGE)[: MIN_BUCKETS * BUCKET_WORDS]
