"""Solving many positions on an executor: each on one thread, and all over one table."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Protocol

from fourply.engine.scorer import Question, Scorer, load_solver
from fourply.engine.scores import BEYOND_ANY_SCORE
from fourply.engine.watch import Watch
from fourply.support.executor import Executor, raise_if_cancelled

# Handing over a task costs about as much as solving an endgame, so easy positions go in chunks.
_CHUNK_LENGTH = 64
_CHUNK_EMPTIES = 28  # a position with this many empty cells fills a chunk by itself
_GROWTH_PER_EMPTY_CELL = 1.5


class HasScorer(Protocol):
    """A `Solver`. Unlike its scorer, it can be sent to another process."""

    scorer: Scorer


def solve_in_order(
    solver: HasScorer,
    questions: Iterable[Question],
    executor: Executor,
    limit: int = BEYOND_ANY_SCORE,
    watch: Watch | None = None,
) -> Generator[int]:
    """Each score, clamped to `limit` either side of 0, in constant memory."""
    task = partial(_solve_chunk, solver, limit, (watch or Watch())._replace(threads=1))
    with closing(executor.map(task, _chunks(questions, solver.scorer))) as chunks:
        for scores in chunks:
            yield from scores


def _solve_chunk(solver: HasScorer, limit: int, watch: Watch, chunk: list[Question]) -> list[int]:
    scores = []
    for question in chunk:
        raise_if_cancelled()
        scores.append(solver.scorer.answer(question, -limit, limit, watch))
    return scores


def _chunks(questions: Iterable[Question], scorer: Scorer) -> Iterator[list[Question]]:
    chunk: list[Question] = []
    load, loaded = 0.0, None
    for question in questions:
        empties = 0
        if not isinstance(question, int):
            geometry, _, filled = question
            empties = geometry.size - filled.bit_count()
            if geometry is not loaded and scorer.needs_search(question):
                load_solver(loaded := geometry)  # in this thread, where Ctrl-C can stop a compile
        chunk.append(question)
        load += max(1 / _CHUNK_LENGTH, _GROWTH_PER_EMPTY_CELL ** (empties - _CHUNK_EMPTIES))
        if load >= 1:
            yield chunk
            chunk, load = [], 0.0
    if chunk:
        yield chunk
