"""Memory for the kernels."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from fourply.engine.errors import TableMemoryError

CACHE_LINE = 64


def aligned_zeros(count: int, dtype: DTypeLike, alignment: int = CACHE_LINE) -> NDArray[Any]:
    """A zeroed array that starts on a boundary, so that no vector or bucket straddles two lines.

    The system hands out its pages only as they are touched, and NumPy asks for huge ones.
    """
    size = count * np.dtype(dtype).itemsize
    try:
        raw = np.zeros(size + -size % alignment + alignment, np.uint8)
    except MemoryError:
        raise TableMemoryError(
            f"There is not enough memory: the search needs {max(1, size >> 20):,} MB more. "
            "Close other programs and browser tabs, then try again."
        ) from None
    start = -raw.ctypes.data % alignment
    return raw[start : start + size].view(dtype)
