"""Searching arrays of positions on many threads, a span of the array to each at a time."""

from __future__ import annotations

from collections import deque
from contextlib import closing
from functools import partial
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from fourply.engine.masks import Words, chunks
from fourply.engine.solver_table import SolverTable, check_time
from fourply.engine.supervisor import Task, supervise
from fourply.engine.watch import Watch
from fourply.kernels.records import halves
from fourply.kernels.variants import import_variant
from fourply.support.executor import LocalExecutor

_LONGEST_SPAN = 512
_SPANS_PER_THREAD = 8  # at least, so that the threads end at about the same time


class BatchSearch:
    def __init__(self, table: SolverTable, watch: Watch) -> None:
        self._table, self._threads = table, watch.threads
        loading = perf_counter()  # which may compile the kernel, and no time limit pays for that
        self._solve_each = import_variant("solver.batch", table.variant).solve_each
        self._deadline = table.deadline(watch) + perf_counter() - loading

    def scores(self, movers: Words, filled: Words) -> NDArray[np.int8]:
        """Of positions that nobody has won. Neighbours help each other through the tables."""
        positions = np.hstack([_in_halves(movers), _in_halves(filled)])
        scores = np.empty(len(movers), np.int8)
        length = min(_LONGEST_SPAN, 1 + len(scores) // (_SPANS_PER_THREAD * self._threads))

        def search(span: slice) -> None:
            self._search(positions[span], scores[span])

        spans = chunks(len(scores), length)
        with closing(LocalExecutor(self._threads).map(search, spans)) as searches:
            deque(searches, maxlen=0)
        return scores

    def _search(self, positions: Words, scores: NDArray[np.int8]) -> None:
        check_time(self._deadline)
        with self._table.team(1) as [searcher]:
            run = partial(self._solve_each, searcher.address, positions, scores)
            supervise([Task(run, searcher.state[0])], self._deadline)
        check_time(self._deadline)


def _in_halves(masks: Words) -> Words:
    if masks.dtype == object:
        return np.array(list(map(halves, masks)), np.int64).reshape(-1, 2)
    return np.column_stack([masks, np.zeros_like(masks)])
