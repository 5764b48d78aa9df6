"""The kinds of board for which the kernels are compiled, each on first use.

A variant is this package imported again under another name. Its `shape.py` looks that name up, and
so the same source gets other constants. A module that depends on them must be imported relatively:
by its absolute name it is the one for 7x6.
"""

from __future__ import annotations

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from fourply.game.geometry import COMPILED_LINES, MAX_SIDE, STANDARD, Geometry
from fourply.support.webassembly import IN_WASM

_KERNELS = "fourply.kernels"
_LANE_COUNTS = (8, 12, MAX_SIDE)


class Variant(NamedTuple):
    words: int  # of 64 bits, in a set of cells
    connect: int
    lanes: int  # the solver has one for each column
    is_standard: bool = False  # for 7x6 alone, with the board's shape as constants

    def __str__(self) -> str:
        return "standard" if self.is_standard else "words{}_connect{}_lanes{}".format(*self)

    def plays(self, geometry: Geometry) -> bool:
        if self.is_standard:
            return geometry is STANDARD
        has_room = geometry.width <= self.lanes and (self.words > 1 or geometry.fits_int64)
        return has_room and geometry.connect == self.connect

    @property
    def for_engine(self) -> Variant:
        """The engine's lanes are not columns, so boards of every width share its kernels."""
        return self if self.is_standard else self._replace(lanes=MAX_SIDE)


STANDARD_VARIANT = Variant(1, 4, 8, is_standard=True)

# In both of these the quickest come first. A browser cannot compile, so it carries a few that
# between them play every board.
ALL_VARIANTS = (
    STANDARD_VARIANT,
    *(Variant(w, line, n) for w in (1, 2) for line in COMPILED_LINES for n in _LANE_COUNTS),
)
BROWSER_VARIANTS = (
    STANDARD_VARIANT,
    Variant(1, 4, 12),
    Variant(2, 4, 12),
    *(Variant(2, line, MAX_SIDE) for line in COMPILED_LINES),
)

_imported: dict[str, Variant] = {}  # by the name of its package


def variant_for(geometry: Geometry) -> Variant:
    """The quickest for a board that fits the kernels."""
    return next(v for v in (BROWSER_VARIANTS if IN_WASM else ALL_VARIANTS) if v.plays(geometry))


def import_variant(module: str, variant: Variant) -> ModuleType:
    """A module of this package, such as "solver.driver", as compiled for a variant."""
    name = _KERNELS
    if not variant.is_standard:
        name, package = f"{_KERNELS}.{variant}", ModuleType(f"{_KERNELS}.{variant}")
        package.__path__ = [str(Path(__file__).parent)]
        _imported[name] = variant
        sys.modules.setdefault(name, package)
    return import_module(f"{name}.{module}")


def variant_of(module_name: str) -> Variant:
    return _imported.get(module_name.rpartition(".")[0], STANDARD_VARIANT)
