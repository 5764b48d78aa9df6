"""Stand-ins for the libraries that open windows, which grading neither shows nor needs."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

LIBRARIES = ("pygame", "tkinter", "turtle", "pyglet", "arcade", "customtkinter", "matplotlib")


class WaitsForWindow(BaseException):
    """Ends a game that looks for events, past any `except Exception` of its own."""


class _Anything:
    """Whatever is asked of it, it does nothing, and gives itself."""

    is_loading = False

    def __getattr__(self, name: str) -> _Anything:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _itself(self, *_: object, **__: object) -> _Anything:
        return self

    __call__ = __getitem__ = __setitem__ = __neg__ = __or__ = __ror__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _itself
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = _itself

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        return (type("Widget", (_Anything,), {"__init__": lambda *_, **__: None}),)

    def __iter__(self) -> Iterator[Any]:
        if _Anything.is_loading:
            raise WaitsForWindow
        return iter(())

    def __eq__(self, other: object) -> bool:
        if _Anything.is_loading:  # such as event.type == QUIT
            raise WaitsForWindow
        return False

    __hash__ = object.__hash__


class _Library(ModuleType):
    __all__ = ()

    def __getattr__(self, name: str) -> _Anything:
        return _Anything().__getattr__(name)

    def __call__(self, *_: object, **__: object) -> _Anything:
        return _Anything()


class _Finder(Loader):
    def __init__(self) -> None:
        self.made: list[str] = []

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        is_window = name.partition(".")[0] in LIBRARIES
        return ModuleSpec(name, self, is_package=True) if is_window else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        self.made.append(spec.name)
        return _Library(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


@contextmanager
def windowless(*, is_loading: bool) -> Iterator[list[str]]:
    """Surround a submission. It gives the names of the stand-ins that have been imported."""
    finder, _Anything.is_loading = _Finder(), is_loading
    loaded = (name for name in list(sys.modules) if name.partition(".")[0] in LIBRARIES)
    real = {name: sys.modules.pop(name) for name in loaded} if is_loading else {}
    sys.meta_path.insert(0, finder)
    try:
        yield finder.made
    finally:
        _Anything.is_loading = False
        sys.meta_path.remove(finder)
        for name in finder.made:
            sys.modules.pop(name, None)
        sys.modules.update(real)
