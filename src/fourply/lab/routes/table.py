"""Every route by name. Its module is imported when it is first asked for.

Building all the schemas at once would hold up the site's first move.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from importlib import import_module

from fourply.lab.routes.routing import Route

_NAMES_IN_MODULE = {
    "catalogue": ("catalogue", "status"),
    "play": ("position", "move", "hint"),
    "tune": ("explain", "values"),
    "trial": ("trial", "compare"),
    "search": ("tree",),
    "review": ("scores", "review"),
    "texts": ("read-position", "read-weights", "write-weights"),
    "worksheet": ("worksheet",),
    "code": ("file-text", "check", "file-accuracy"),
    "calls": ("calls",),
    "workspace": ("workspace",),
}
_MODULE_OF = {name: module for module, names in _NAMES_IN_MODULE.items() for name in names}


class RouteTable(Mapping[str, Route]):
    def __getitem__(self, name: str) -> Route:
        routes: list[Route] = import_module(f"fourply.lab.routes.{_MODULE_OF[name]}").routes
        return next(route for route in routes if route.name == name)

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_OF)

    def __len__(self) -> int:
        return len(_MODULE_OF)
