"""What a process has to itself: its folder, its output, its random numbers and its modules."""

from __future__ import annotations

import atexit
import gc
import io
import os
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from traceback import walk_stack
from typing import Any, NoReturn

# Recursion through C, as in max(search(...) for ...), uses the browser's own stack. Python cannot
# see the end of that, and does not survive it. A search of a whole game is 42 calls deep.
_MOST_FRAMES = 300
_set_recursion_limit = sys.setrecursionlimit


class Interior:
    def __init__(self, output: io.RawIOBase, on_exit: Callable[[int], NoReturn]) -> None:
        self._folder = self._working = Path(tempfile.mkdtemp(prefix="fourply-"))
        self._stream = io.TextIOWrapper(io.BufferedWriter(output), "utf-8", "backslashreplace")
        self._chance = random.Random().getstate()
        self._modules: set[str] = set()
        self._stand_ins: dict[tuple[object, str], object] = {
            **{(sys, name): self._stream for name in ("stdout", "stderr")},
            **{(sys, name): self._stream for name in ("__stdout__", "__stderr__")},
            (sys, "setrecursionlimit"): lambda _: None,
            (atexit, "register"): lambda hook, *_, **__: hook,  # it would keep the code for ever
            (time, "sleep"): _sleep,
            (os, "_exit"): on_exit,
        }

    @contextmanager
    def entered(self) -> Iterator[None]:
        chance, limit, known = random.getstate(), sys.getrecursionlimit(), set(sys.modules)
        outside = _swap(self._stand_ins)
        random.setstate(self._chance)
        _set_recursion_limit(sum(1 for _ in walk_stack(sys._getframe())) + _MOST_FRAMES)
        try:
            with chdir(self._working):
                yield
                self._working = Path.cwd()
        finally:
            _set_recursion_limit(limit)
            _swap(outside)
            self._chance = random.getstate()
            random.setstate(chance)
            self._modules |= sys.modules.keys() - known
            self.flush()

    def flush(self) -> None:
        with suppress(ValueError, RuntimeError):  # the code closed it, or is in mid-write
            self._stream.flush()

    def close(self) -> None:
        """Free all that the user's modules hold. They are those that no import made."""
        for name in self._modules:
            if getattr(sys.modules.get(name), "__spec__", None) is None:
                sys.modules.pop(name, None)
        shutil.rmtree(self._folder, ignore_errors=True)
        gc.collect()


def _swap(values: dict[tuple[object, str], Any]) -> dict[tuple[object, str], Any]:
    before = {place: getattr(*place) for place in values}
    for place, value in values.items():
        setattr(*place, value)
    return before


def _sleep(seconds: float) -> None:
    """The real one is a single call of C, which no alarm can interrupt."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        pass
