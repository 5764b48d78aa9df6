"""Minimax over a `Heuristic`, at compiled speed."""

from __future__ import annotations

import logging
import threading
from functools import cache
from math import inf
from time import perf_counter
from typing import Any

from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import STANDARD, Geometry
from fourply.heuristics.heuristic import DEFAULT_PRESET, Heuristic
from fourply.search.deepening import deepen
from fourply.search.limits import Limits, checked_depth
from fourply.search.ordering import ORDERS
from fourply.search.result import SearchResult
from fourply.search.runners import alphabeta
from fourply.support.classroom import refuse_in_class
from fourply.support.errors import InputError
from fourply.support.executor import raise_if_cancelled

log = logging.getLogger(__name__)

DEFAULT_DEPTH = 8


class Engine:
    """Finds the value that `minimax` finds, far faster. Threads may share one, taking turns.

    It is compiled for four in a line wherever width × (height + 1) ≤ 63. On other boards it uses
    the Python search, and logs a warning that says so.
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
        # Numba loads here: `import fourply` stays quick, and no time limit pays for it.
        from fourply.engine.compiled_search import CompiledSearch

        self._heuristic = heuristic
        self._compiled = CompiledSearch(heuristic, STANDARD)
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
        limits = Limits.checked(depth, nodes, seconds)
        if limits == Limits():
            limits = Limits(depth=DEFAULT_DEPTH)
        if not geometry.fits_kernels:
            return self._search_in_python(board, limits)
        with self._lock:
            if self._compiled.geometry is not geometry:
                self._compiled = type(self._compiled)(self._heuristic, geometry)
            return self._compiled.run(board, limits, started + (limits.seconds or inf))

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

    def _search_in_python(self, board: Board, limits: Limits) -> SearchResult:
        _announce_fallback(board.geometry)
        if limits == Limits(depth=limits.depth):
            return alphabeta(board, self._heuristic, limits.depth, order=_centre_first)
        return deepen(
            board,
            self._heuristic,
            depth=limits.depth,
            nodes=limits.nodes,
            seconds=limits.seconds,
            order=_centre_first,
        )


def _centre_first(board: Board) -> tuple[int, ...]:
    """The order of moves. It is asked for at every inner node, so it is also the place to stop."""
    raise_if_cancelled()
    return ORDERS["centre-first"](board)


@cache
def _announce_fallback(geometry: Geometry) -> None:
    log.warning(
        "This board (%s) falls back to the much slower Python search. The engine is compiled for "
        "four in a line where width x (height + 1) is at most 63.",
        geometry,
    )
