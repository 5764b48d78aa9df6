"""Which searches can run here. Asking is what loads Numba, so `import fourply` stays quick."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from fourply.game.geometry import Geometry


@cache
def kernels_available() -> bool:
    """Whether Numba imports. It may be missing, or refuse the NumPy that is installed."""
    try:
        import_module("numba")
    except (ImportError, OSError):  # OSError: llvmlite could not load its library
        return False
    return True


def is_compiled(geometry: Geometry) -> bool:
    """Whether the compiled searches play on this board, on this machine."""
    return geometry.fits_kernels and kernels_available()
