"""The one place that sets Numba's options."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import intrinsic

from fourply.kernels.cache import checked_cache

log = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[..., Any])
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
        # The cache may be on a full or read-only disk. Any other error will happen again below.
        with suppress(Exception), checked_cache(f"{function.__module__}.{function.__name__}"):
            return _compile(function, signature, cached=True)
        return _compile(function, signature, cached=False)

    return compiled


def _compile(function: Function, signature: Any, *, cached: bool) -> Function:
    with event.install_listener("numba:compile", _Announcer(cached)), _interruptible():
        return cast(Function, numba.njit(signature, cache=cached, **_OPTIONS)(function))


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


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, cached: bool) -> None:
        self._cached = cached

    def on_start(self, _: object) -> None:
        _announce_compile(self._cached)

    def on_end(self, _: object) -> None:
        pass


@cache
def _announce_compile(cached: bool) -> None:
    if cached:
        log.warning("Compiling for this machine, once for each kind of board. It takes seconds.")
    else:
        log.warning(
            "Compiling. To keep the result, set FOURPLY_CACHE_DIR to a writable folder with room."
        )
