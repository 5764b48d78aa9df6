"""Putting back what users' code changed in Python's modules, since no process ends to do it."""

from __future__ import annotations

import gc
import linecache
import logging
import os
import sys
import warnings
from collections.abc import Iterable
from operator import is_
from types import ModuleType
from typing import Any

_PYTHONS_OWN = ("__warningregistry__", "__slotnames__", "__annotations__", "__annotations_cache__")


class Snapshot:
    """Every name in each module and in the given classes, and the usual settings of a process."""

    def __init__(self, classes: Iterable[type]) -> None:
        modules = (each for each in sys.modules.values() if type(each) is ModuleType)
        self._names = [(owner, dict(vars(owner))) for owner in (*modules, *classes)]
        lists: Any = sys.path, sys.meta_path, warnings.filters, logging.root.handlers
        self._lists = [(each, list(each)) for each in lists]
        self._modules, self._variables = dict(sys.modules), dict(os.environ)
        self._log_level = logging.root.level

    def restore(self) -> bool:
        """Returns whether any name or list had changed."""
        sys.settrace(None)
        sys.setprofile(None)
        changed = [_restore_names(owner, names) for owner, names in self._names]
        for current, items in self._lists:
            changed.append(current != items)
            current[:] = items
        sys.modules.update(self._modules)
        os.environ.clear()
        os.environ.update(self._variables)
        logging.root.setLevel(self._log_level)
        logging.disable(logging.NOTSET)
        linecache.clearcache()  # or a warning would quote a line of the earlier text
        gc.enable()
        return any(changed)


def _restore_names(owner: object, before: dict[str, Any]) -> bool:
    now = vars(owner)
    if len(now) == len(before) and all(map(is_, now.values(), before.values())):
        return False
    # Python itself adds submodules as they are imported, and notes of its own.
    added = [
        name
        for name in now.keys() - before.keys()
        if not (isinstance(now[name], ModuleType) or name in _PYTHONS_OWN)
    ]
    altered = [
        name
        for name, value in before.items()
        if (name not in now or now[name] is not value) and not _is_made_on_demand(name, value)
    ]
    for name in added:
        delattr(owner, name)
    for name in altered:
        setattr(owner, name, before[name])
    return bool(added or altered)


def _is_made_on_demand(name: str, value: object) -> bool:
    """As a library's `_pattern = None` is, at its first use."""
    return name.startswith("_") and value is None
