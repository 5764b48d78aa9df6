"""Noticing the usual traces that users' code leaves outside its own module."""

from __future__ import annotations

import os
import sys
import threading
from itertools import islice
from types import ModuleType


class Leftovers:
    """Make one before the code runs. A process in which any are found is unfit to be used again."""

    def __init__(self) -> None:
        os.utime(".", (0, 0))  # any new file changes this, which is quicker to read than a listing
        self._namespaces = [getattr(module, "__dict__", {}) for module in sys.modules.values()]
        self._sizes = list(map(len, self._namespaces))

    def found(self) -> bool:
        """Whether there is a file in the working folder, a thread, or a new name in a module."""
        has_files = os.stat(".").st_mtime and os.listdir()  # noqa: PTH116, PTH208
        if has_files or threading.active_count() > 1:
            return True
        if (sizes := list(map(len, self._namespaces))) == self._sizes:
            return False
        added = (
            item
            for namespace, size in zip(self._namespaces, self._sizes, strict=True)
            for item in islice(namespace.items(), size, None)
        )
        # Python itself adds submodules as they are imported, and records of warnings.
        if all(isinstance(value, ModuleType) or name.startswith("__") for name, value in added):
            self._sizes = sizes
        return self._sizes != sizes
