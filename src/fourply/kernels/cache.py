"""Where compiled kernels are kept, and the check that they come back as they were saved."""

from __future__ import annotations

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numba
import platformdirs
from numba import config
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from fourply.support.identity import source_digest

_SOURCES = ("kernels/**/*.py", "game/geometry.py", "heuristics/planes.py", "heuristics/values.py")


def cache_folder() -> Path:
    """A folder named after everything that the compiled code depends on.

    Numba watches only a kernel's own file, and would miss a change in a function that it calls.
    Machines may share a home folder, and Numba lets one overwrite what another CPU compiled.
    """
    cpu = cpu_target.target_context.codegen().magic_tuple()  # the system, name and features
    return folder_for(f"{config.BOUNDSCHECK} {cpu}")


def folder_for(target: str) -> Path:
    key = f"{numba.__version__} {target} {source_digest(*_SOURCES)}"
    chosen = os.environ.get("FOURPLY_CACHE_DIR") or config.CACHE_DIR
    root = Path(chosen or platformdirs.user_cache_dir("fourply"))
    return root / hashlib.sha256(key.encode()).hexdigest()[:16]


@contextmanager
def checked_cache(kernel_name: str) -> Iterator[None]:
    """Inside this, Numba caches in the kernel's own folder or else raises.

    It would run damaged machine code unchecked. So each of its files has a checksum beside it, and
    one that does not match is deleted first, and compiled again.
    """
    with global_compiler_lock:  # Numba's settings belong to every thread
        folder = cache_folder() / kernel_name
        folder.mkdir(parents=True, exist_ok=True)
        for place in (folder, *folder.glob("*/")):  # or Numba would quietly cache somewhere else
            tempfile.TemporaryFile(dir=place).close()
        for file in _without_checksum(folder):
            file.unlink(missing_ok=True)
        usual_folder, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            yield
        finally:
            config.CACHE_DIR = usual_folder
        with suppress(OSError):
            for file in _without_checksum(folder):
                Path(f"{file}.sha256").write_bytes(_checksum(file))


def _without_checksum(folder: Path) -> Iterator[Path]:
    for file in folder.glob("*/*.nb[ic]"):
        with suppress(OSError):
            if Path(f"{file}.sha256").read_bytes() == _checksum(file):
                continue
        yield file


def _checksum(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()
