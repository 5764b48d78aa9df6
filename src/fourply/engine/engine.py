"""Minimax over a `Heuristic`, on the fastest back end that can play the board."""

from __future__ import annotations

import logging
import threading
from functools import cache
from math import inf
from time import perf_counter
from typing import Any

from fourply.engine.backends import Backend, is_compiled, kernels_available
from fourply.engine.python.search import PythonSearch
from fourply.engine.scores import kernel_limit
from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import STANDARD, Geometry
from fourply.heuristics.decimals import unscaled
from fourply.heuristics.heuristic import DEFAULT_PRESET, Heuristic
from fourply.heuristics.values import WIN
from fourply.kernels.entry_points import load_kernel
from fourply.kernels.variants import variant_for
from fourply.search.limits import Limits, checked_depth
from fourply.search.result import SearchResult
from fourply.support.classroom import refuse_in_class
from fourply.support.errors import InputError
from fourply.support.executor import raise_if_cancelled

log = logging.getLogger(__name__)

DEFAULT_DEPTH = 8


class Engine:
    """Finds the value that `minimax` finds, far faster. Threads may share one, taking turns.

    It is compiled on first use, for lines of 3 to 6 wherever width × (height + 1) ≤ 128, and no
    time limit counts that. On other boards, or without Numba, it finds the same results in plain
    Python, and logs a warning that says so.
    """

    def __init__(self, heuristic: Heuristic | None = None) -> None:
        refuse_in_class("Engine")
        if heuristic is None:
            heuristic = Heuristic.load(DEFAULT_PRESET)
        if not isinstance(heuristic, Heuristic):
            raise InputError(
                f'The engine takes a Heuristic, such as Heuristic.load("strong"), not '
                f"{heuristic!r}. Search any other eval_fn with alphabeta."
            )
        self._heuristic = heuristic
        # Numba loads here: `import fourply` stays quick, and no time limit pays for it.
        self._backend = _backend_for(heuristic, STANDARD)
        self._lock = threading.Lock()

    @property
    def heuristic(self) -> Heuristic:
        return self._heuristic

    def search(
        self,
        board: Board,
        depth: int | None = None,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
    ) -> SearchResult:
        """Deepen until a limit is reached (depth 8 if none is given). Depth 1 always finishes.

        Among equal moves it takes the most central, then the left one. Without `seconds`, the
        whole result depends only on the arguments.
        """
        started = perf_counter()
        geometry = require_unfinished(board).geometry
        if depth is None and nodes is None and seconds is None:
            depth = DEFAULT_DEPTH
        limits = Limits.checked(depth, nodes, seconds)
        with self._lock:
            if self._backend.geometry is not geometry:
                self._backend = _backend_for(self._heuristic, geometry)
                started = perf_counter()
            deadline = started + (limits.seconds or inf)
            found = self._backend.run(board.mover_stones, board.filled, limits, deadline)
        value: float
        if (scale := self._heuristic.terms(geometry).scale) is None:
            value = int(found.value)
        else:
            is_win = abs(found.value) > WIN / 2
            value = float(found.value) if is_win else unscaled(found.value, scale)
        # A search that ends early by itself has the answer for any greater depth too.
        depth = limits.depth if limits.depth and not found.stopped else found.depth
        return SearchResult(found.line[0], value, found.line, depth, found.nodes, found.leaves)

    def column_values(self, board: Board, depth: int = DEFAULT_DEPTH) -> dict[int, float]:
        """Each legal move's exact minimax value for the mover: never a bound."""
        mover, depth = require_unfinished(board).to_move, checked_depth(depth)

        def value_of(after: Board) -> float:
            if depth == 1 or after.is_over:
                return self._heuristic(after, mover, after.to_move)
            return 0 - self.search(after, depth - 1).value  # heuristics are reflexive

        return {column: value_of(board.play(column)) for column in board.legal_moves}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._heuristic,)


def load_engine(geometry: Geometry) -> None:
    """Compile or load a board's search now, if there is one, so that no later call waits for it."""
    if is_compiled(geometry):
        load_kernel("deepen", variant_for(geometry).for_engine)


def _backend_for(heuristic: Heuristic, geometry: Geometry) -> Backend:
    terms = heuristic.terms(geometry)
    if is_compiled(geometry):
        from fourply.engine.compiled_search import CompiledSearch

        return CompiledSearch(terms, geometry)
    if kernels_available():
        _warn_once(
            f"This board ({geometry}) falls back to the slower Python search. The compiled one "
            f"cannot take it. {kernel_limit(geometry)}"
        )
    else:
        _warn_once("Numba cannot be imported, so the engine uses the slower Python search.")
    return PythonSearch(terms.features, geometry, raise_if_cancelled)


@cache
def _warn_once(message: str) -> None:
    log.warning(message)
