"""The imports and the working folder that a bundle's code sees, only for as long as it runs."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from fourply.players.bundle import Bundle
from fourply.players.unpacking import Copy

Run = Callable[[Path, str, dict[str, Any]], None]  # a helper's file, its label and its namespace


class Surroundings:
    """Its helpers are in `sys.modules` only inside `entered`, so no other player meets them."""

    def __init__(self, bundle: Bundle, run: Run) -> None:
        self._bundle, self._run = bundle, run
        self.folder, is_copy = Path(bundle.folder), bundle.is_copy
        if not (bundle.folder and self.folder.is_dir()):
            self._temporary = TemporaryDirectory(prefix="fourply-", ignore_cleanup_errors=True)
            self.folder, is_copy = Path(self._temporary.name), True
        self.folder = self.folder.resolve()
        self._copy = Copy(bundle, self.folder) if is_copy else None
        self._own_names = {
            path.partition("/")[0].removesuffix(".py")
            for path, _ in bundle.files
            if path.endswith(".py")
        } - {"fourply", "numpy", *sys.stdlib_module_names}
        self._imported: set[str] = set()
        self._modules: dict[str, ModuleType] = {}

    def begin(self) -> None:
        """Be as if the code had never run."""
        self.forget()
        if self._copy:
            self._copy.restore()
        self._path, self._working = [str(self.folder), *sys.path], self.folder
        PathFinder.invalidate_caches()

    def forget(self) -> None:
        self._modules.clear()
        self._imported.clear()

    @contextmanager
    def entered(self) -> Iterator[None]:
        namesakes = self._take_namesakes()
        sys.modules.update(self._modules)
        path, sys.path = sys.path, self._path
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            with chdir(self._working):
                yield
                self._working = Path.cwd()
        finally:
            sys.meta_path.remove(self)
            self._path, sys.path = sys.path, path
            names = self._imported & sys.modules.keys()
            self._modules = {name: sys.modules.pop(name) for name in names}
            sys.modules.update(namesakes)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python's own search, noting what it finds in the bundle."""
        spec = PathFinder.find_spec(name, path)
        places = spec and ([spec.origin] if spec.origin else spec.submodule_search_locations)
        if not (spec and places and self._holds(file := Path(next(iter(places))).resolve())):
            return spec
        self._imported.add(name)
        if isinstance(spec.loader, SourceFileLoader):
            label = self._bundle.label(file.relative_to(self.folder).as_posix())
            spec.loader = _Loader(name, file, label, self._run)
        return spec

    def without_folder(self, text: str) -> str:
        """The text with our copy's files called what the user calls them."""
        if not self._copy:
            return text
        text = text.replace(f"{self.folder}{os.sep}", self._bundle.label(""))
        return text.replace(str(self.folder), str(PurePath(self._bundle.name).parent))

    def _holds(self, file: Path) -> bool:
        return file.is_relative_to(self.folder)

    def _take_namesakes(self) -> dict[str, ModuleType]:
        if not (shared := self._own_names & sys.modules.keys()):
            return {}
        names = [name for name in sys.modules if name.partition(".")[0] in shared]
        return {name: sys.modules.pop(name) for name in names}


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: Path, label: str, run: Run) -> None:
        super().__init__(name, str(file))
        self._label, self._run = label, run

    def exec_module(self, module: ModuleType) -> None:
        self._run(Path(self.path), self._label, vars(module))
