"""Solving many positions on an executor: each on one thread, and all over one table."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from fourply.engine.scores import BEYOND_ANY_SCORE, final_score, require_solvable
from fourply.engine.watch import Watch
from fourply.game.board import Board, require_board
from fourply.game.geometry import Geometry
from fourply.support.executor import Executor, raise_if_cancelled

if TYPE_CHECKING:
    from fourply.engine.solver import Solver

# The mover's stones and all the stones of an unfinished position, or a finished game's score.
Question = tuple[Geometry, int, int] | int

# Handing over a task costs about as much as solving an endgame, so easy positions go in chunks.
_CHUNK_LENGTH = 64
_CHUNK_EMPTIES = 28  # a position with this many empty cells fills a chunk by itself
_GROWTH_PER_EMPTY_CELL = 1.5


def question_of(board: Board) -> Question:
    geometry = require_solvable(require_board(board).geometry)
    return final_score(board) if board.is_over else (geometry, board.mover_stones, board.filled)


def solve_in_order(
    solver: Solver,
    questions: Iterable[Question],
    executor: Executor,
    limit: int = BEYOND_ANY_SCORE,
    watch: Watch | None = None,
) -> Generator[int]:
    """Each score, clamped to `limit` either side of 0, in constant memory."""
    task = _SolveChunk(solver, limit, watch.deadline if watch else inf)
    with closing(executor.map(task, _chunks(questions))) as chunks:
        for scores in chunks:
            yield from scores


@dataclass(frozen=True)
class _SolveChunk:
    solver: Solver
    limit: int
    deadline: float

    def __call__(self, questions: list[Question]) -> list[int]:
        watch, scores = Watch(threads=1, deadline=self.deadline), []
        for question in questions:
            raise_if_cancelled()
            scores.append(self.solver._answer(question, -self.limit, self.limit, watch))
        return scores


def _chunks(questions: Iterable[Question]) -> Iterator[list[Question]]:
    chunk: list[Question] = []
    load = 0.0
    for question in questions:
        chunk.append(question)
        empties = 0 if isinstance(question, int) else question[0].size - question[2].bit_count()
        load += max(1 / _CHUNK_LENGTH, _GROWTH_PER_EMPTY_CELL ** (empties - _CHUNK_EMPTIES))
        if load >= 1:
            yield chunk
            chunk, load = [], 0.0
    if chunk:
        yield chunk
