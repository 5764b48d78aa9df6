"""How much memory there is to use."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from fourply.support.webassembly import IN_WASM

_WASM_MEGABYTES = 2048  # a browser does not say what is free, and refuses what it cannot give
# A container's limit, under each version of Linux's control groups.
_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def available_megabytes() -> int:
    if IN_WASM:
        return _WASM_MEGABYTES
    import psutil

    available = psutil.virtual_memory().available
    for name in _LIMIT_FILES:
        with suppress(OSError, ValueError):
            available = min(available, int(Path(name).read_text()))
    return available >> 20
