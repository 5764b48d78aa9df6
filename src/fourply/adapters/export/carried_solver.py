"""Compiling the solver from its source, in a thread, so that no move has to wait for the end."""

from __future__ import annotations

import logging
import sys
import threading
import zlib
from collections.abc import Callable
from time import perf_counter
from types import ModuleType

from fourply.game.geometry import Geometry

# The mover's stones, all the stones, and the least and the most score of interest.
# It searches for a moment, and returns the score or, if it needs another call, None.
ScoreSlice = Callable[[int, int, int, int], int | None]


class CarriedSolver:
    """Numba looks a function up by its module, so the source becomes a module of its own.

    Kaggle loads the file again for each game. In one process they share that module, and so
    compile once, but each has its own table.
    """

    def __init__(self, source: str) -> None:
        self._source, self._name = source, f"fourply_solver_{zlib.crc32(source.encode()):08x}"
        self._score: ScoreSlice | None = None
        self._has_tried = False

    def ready_by(self, deadline: float, geometry: Geometry) -> ScoreSlice | None:
        """The solver, or None if it cannot run here or is still compiling at the deadline."""
        if not self._has_tried:
            module = sys.modules.get(self._name) or self._start_compiling()
            seconds = min(max(0, deadline - perf_counter()), threading.TIMEOUT_MAX)
            if module.compile_ended.wait(seconds):
                self._has_tried, self._score = True, self._started(module, geometry)
        return self._score

    def _start_compiling(self) -> ModuleType:
        module = sys.modules[self._name] = ModuleType(self._name)
        names = vars(module)
        names.update(compile_ended=threading.Event(), compile_error=None)

        def run() -> None:
            try:
                exec(compile(self._source, self._name, "exec"), names)
            except Exception as error:
                names["compile_error"] = error
            finally:
                module.compile_ended.set()

        threading.Thread(target=run, daemon=True).start()
        return module

    @staticmethod
    def _started(module: ModuleType, geometry: Geometry) -> ScoreSlice | None:
        try:
            if module.compile_error:
                raise module.compile_error
            score: ScoreSlice = module.SlicedSolver(geometry, module.ORDERING_WEIGHTS).score
            score(0, 0, 0, 1)  # with Numba switched off, nothing fails until the first search
        except Exception as error:
            logging.getLogger("fourply").warning(
                "The solver cannot run here (%r). After the book, the engine will play.", error
            )
            return None
        return score
