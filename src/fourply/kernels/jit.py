"""The one place that sets Numba's options and its cache."""

from __future__ import annotations

import hashlib
import logging
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import intrinsic

log = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one element of a NumPy structured array, which Numba passes as a pointer
Array = Any

# Kernels allocate nothing, so they can do without reference counts (_nrt).
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inline(function: Function) -> Function:
    """A helper that is compiled into its callers, and cannot be called from Python."""
    compiled = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    return cast(Function, compiled)


def primitive(definition: Callable[..., Any]) -> Callable[..., Any]:
    """An operation written directly in LLVM: see `numba.extending.intrinsic`."""
    return cast(Callable[..., Any], intrinsic(definition))


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function now, or load it from the cache.

    The explicit signature is what makes a cached recursive function safe to load.
    """

    def compiled(function: Function) -> Function:
        folder = cache_folder()
        usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
        try:
            with event.install_listener("numba:compile", _Announcer()), _interruptible():
                decorate = numba.njit(signature, cache=folder is not None, **_OPTIONS)
                return cast(Function, decorate(function))
        finally:
            numba.config.CACHE_DIR = usual_folder

    return compiled


@contextmanager
def _interruptible() -> Iterator[None]:
    """Ctrl-C inside a callback from LLVM cannot propagate, and would surface as another error."""
    interrupted, usual_hook = False, sys.unraisablehook

    def hook(unraisable: sys.UnraisableHookArgs) -> None:
        nonlocal interrupted
        if unraisable.exc_type is KeyboardInterrupt:
            interrupted = True
        else:
            usual_hook(unraisable)

    sys.unraisablehook = hook
    try:
        yield
    finally:
        sys.unraisablehook = usual_hook
        if interrupted:
            raise KeyboardInterrupt from None


@cache
def cache_folder() -> Path | None:
    """A writable folder named after everything the compiled code depends on, if there is one.

    Numba watches only a kernel's own file, and would miss a change in a function that it calls.
    """
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    shared_with_python = [package / "heuristics" / name for name in ("planes.py", "values.py")]
    for source in sorted(package.glob("kernels/**/*.py")) + shared_with_python:
        digest.update(source.read_bytes())
    chosen = os.environ.get("FOURPLY_CACHE_DIR") or numba.config.CACHE_DIR
    folder = Path(chosen or platformdirs.user_cache_dir("fourply")) / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        _announce_compile()

    def on_end(self, _: object) -> None:
        pass


@cache
def _announce_compile() -> None:
    if cache_folder():
        log.warning("Compiling for this machine. It takes a few seconds, the first time only.")
    else:
        log.warning("Compiling. To keep the result, set FOURPLY_CACHE_DIR to a writable folder.")
