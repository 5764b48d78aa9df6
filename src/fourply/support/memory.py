"""How much memory there is to use."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import psutil

# A container's limit, under each version of Linux's control groups.
_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def available_megabytes() -> int:
    available = psutil.virtual_memory().available
    for name in _LIMIT_FILES:
        with suppress(OSError, ValueError):
            available = min(available, int(Path(name).read_text()))
    return available >> 20
