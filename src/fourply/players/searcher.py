"""One way to call any of the depth-limited searches."""

from __future__ import annotations

from concurrent.futures import CancelledError
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from fourply.engine.engine import DEFAULT_DEPTH as ENGINE_DEPTH
from fourply.engine.engine import Engine
from fourply.game.board import Board, require_unfinished
from fourply.heuristics.heuristic import Heuristic
from fourply.players.user_code import UserCode
from fourply.search.deepening import deepen
from fourply.search.limits import Limits
from fourply.search.result import SearchResult
from fourply.search.runners import DEFAULT_DEPTH, alphabeta, minimax
from fourply.support.errors import InputError

Algorithm = Literal["engine", "alphabeta", "minimax"]


@dataclass(frozen=True)
class Searcher:
    """An evaluation and the search that uses it. The last four fields are not the engine's."""

    evaluation: Heuristic | UserCode
    algorithm: Algorithm
    cut_on_equal: bool = True
    order: str = "left-to-right"
    trace: bool = False
    table: bool = False

    def __post_init__(self) -> None:
        if self.table and self.algorithm != "alphabeta":
            has = "always has one" if self.algorithm == "engine" else "visits every position"
            raise InputError(
                f"--table is for alphabeta: {self.algorithm} {has}. "
                "Leave it out, or add --algorithm alphabeta."
            )
        if isinstance(self.evaluation, UserCode):
            self.evaluation.function("eval_fn")  # so that a missing one is reported at once
            if self.algorithm == "engine":
                raise InputError(
                    "The engine takes weights, not a Python eval_fn. Use alphabeta or minimax."
                )

    @property
    def heuristic(self) -> Heuristic | None:
        return self.evaluation if isinstance(self.evaluation, Heuristic) else None

    def or_default(self, limits: Limits) -> Limits:
        """The limits, or the usual depth if there are none."""
        if limits != Limits():
            return limits
        return Limits(ENGINE_DEPTH if self.algorithm == "engine" else DEFAULT_DEPTH)

    def search(self, board: Board, limits: Limits) -> SearchResult:
        require_unfinished(board)
        limits = self.or_default(limits)
        depth, nodes, seconds = limits.depth, limits.nodes, limits.seconds
        if self.algorithm == "engine":
            return self._engine.search(board, depth, nodes=nodes, seconds=seconds)
        deepens = replace(limits, depth=None) != Limits()
        if deepens and self.algorithm == "minimax":
            raise InputError("Minimax searches to a fixed depth. Give a depth, or use alphabeta.")
        source, order, cut = self.evaluation, self.order, self.cut_on_equal
        eval_fn = source if isinstance(source, Heuristic) else source.function("eval_fn")
        running = nullcontext() if isinstance(source, Heuristic) else source.running()
        with running, suppress(CancelledError):  # which `running` would blame on the file
            if self.algorithm == "minimax":
                return minimax(board, eval_fn, depth, order=order, trace=self.trace)
            if deepens or self.table:
                return deepen(
                    board, eval_fn, **vars(limits), cut_on_equal=cut, order=order, table=self.table
                )
            return alphabeta(board, eval_fn, depth, cut_on_equal=cut, order=order, trace=self.trace)
        raise CancelledError

    @cached_property
    def _engine(self) -> Engine:
        """Made on first use, because that loads Numba."""
        return Engine(self.heuristic)
