"""The kernels that Python calls: compiled by Numba on the spot, or in a browser, beforehand."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, cast

from fourply.support.webassembly import IN_WASM

WASM_FILE = Path(__file__).with_name("kernels.wasm")  # only in a built site


class EntryPoint(NamedTuple):
    module: str
    arguments: int  # each is an int64, as is the result


ENTRY_POINTS = {
    "deepen": EntryPoint("fourply.kernels.search", 6),
    "solve": EntryPoint("fourply.kernels.solver.driver", 6),
    "clear": EntryPoint("fourply.kernels.solver.table", 2),
}


def exported_name(name: str) -> str:
    return f"fourply_{name}"


def load_kernel(name: str) -> Callable[..., int]:
    module, arguments = ENTRY_POINTS[name]
    if not IN_WASM:
        return cast(Callable[..., int], getattr(import_module(module), name))
    import ctypes

    signature = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)
    return signature((exported_name(name), ctypes.CDLL(str(WASM_FILE))))
