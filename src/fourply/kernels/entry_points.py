"""The kernels that Python calls: compiled by Numba on the spot, or in a browser, beforehand."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from fourply.kernels.variants import BROWSER_VARIANTS, Variant, import_variant
from fourply.support.webassembly import IN_WASM

WASM_FILE = Path(__file__).with_name("kernels.wasm")  # only in a built site


class EntryPoint(NamedTuple):
    module: str
    arguments: int  # each is an int64, as is the result


ENTRY_POINTS = {
    "deepen": EntryPoint("search", 8),
    "solve": EntryPoint("solver.driver", 8),
    "clear": EntryPoint("solver.table", 2),
}


def browser_kernels() -> list[tuple[str, Variant]]:
    engines = dict.fromkeys(variant.for_engine for variant in BROWSER_VARIANTS)
    solvers = [(name, variant) for variant in BROWSER_VARIANTS for name in ("solve", "clear")]
    return [("deepen", variant) for variant in engines] + solvers


def exported_name(name: str, variant: Variant) -> str:
    return f"fourply_{name}_{variant}"


@cache
def load_kernel(name: str, variant: Variant) -> Callable[..., int]:
    module, arguments = ENTRY_POINTS[name]
    if not IN_WASM:
        return cast(Callable[..., int], getattr(import_variant(module, variant), name))
    import ctypes

    signature = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)
    return signature((exported_name(name, variant), ctypes.CDLL(str(WASM_FILE))))
