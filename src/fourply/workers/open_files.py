"""How many processes fit in the system's limit on open files, which on macOS starts at 256."""

from __future__ import annotations

import sys
from contextlib import suppress

_WANTED = 10_240  # the most that macOS always grants
_FOR_A_PROCESS, _FOR_THE_REST = 4, 32


def most_processes() -> int:
    """Raises this process's own limit first, as far as the system lets it."""
    files = _WANTED
    if sys.platform not in ("win32", "emscripten"):
        import resource

        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        soft, hard = (_WANTED if limit == resource.RLIM_INFINITY else limit for limit in limits)
        files = soft
        if soft < min(hard, _WANTED):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, _WANTED), limits[1]))
                files = min(hard, _WANTED)
    return (files - _FOR_THE_REST) // _FOR_A_PROCESS
