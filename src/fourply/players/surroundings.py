"""The imports and the working folder that a bundle's code sees, only for as long as it runs."""

from __future__ import annotations

import builtins
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from fnmatch import fnmatch
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path, PurePath, PurePosixPath
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from fourply.players.bundle import Bundle
from fourply.players.mentions import Mentions
from fourply.players.neighbours import CODE_SUFFIXES, NEVER_HELPERS
from fourply.players.notebook import SUFFIX
from fourply.players.unpacking import Copy, script_for
from fourply.support.files import decode_bytes

_NAMESAKE = "_fourply_helper_"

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
        self._home = _home_of(bundle) or self.folder
        self.main_file = self._home / Path(bundle.name).name
        code = [path for path, _ in bundle.files if path.endswith(CODE_SUFFIXES)]
        self._helpers = {script_for(p): p for p in sorted(code, key=lambda p: p.endswith(".py"))}
        self._packages = {str(folder) for path in code for folder in PurePosixPath(path).parents}
        names = {path.partition("/")[0].removesuffix(".py") for path in self._helpers}
        self._own_names = names - NEVER_HELPERS
        self._standard_names = {name for name in names & NEVER_HELPERS if f"{name}.py" in code}
        self._start = self.folder if is_copy or self._needs_its_folder() else Path.cwd()
        self._imported: set[str] = set()
        self._modules: dict[str, ModuleType] = {}

    @property
    def helpers_imported(self) -> int:
        return len(self._imported)

    def begin(self) -> None:
        """Be as if the code had never run."""
        self.forget()
        if self._copy:
            self._copy.restore()
        self._path, self._working = [str(self.folder), *sys.path], self._start
        for place in [p for p in sys.path_importer_cache if p.startswith(str(self.folder))]:
            del sys.path_importer_cache[place]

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
            for place in set(self._path).difference(path):
                if not Path(place).is_absolute():  # another player's "lib" is another folder
                    sys.path_importer_cache.pop(place, None)
            names = self._imported & sys.modules.keys()
            self._modules = {name: sys.modules.pop(name) for name in names}
            sys.modules.update(namesakes)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python's own search, noting what it finds in the bundle."""
        if name in NEVER_HELPERS:
            path = [place for place in sys.path if self._own(place) is None]
        spec = PathFinder.find_spec(name.removeprefix(_NAMESAKE), path)
        places = spec and ([spec.origin] if spec.origin else spec.submodule_search_locations)
        if not (spec and places and (own := self._own(next(iter(places))))):
            return spec
        self._imported.add(name)
        if isinstance(spec.loader, SourceFileLoader):
            label = self._bundle.label(self._helpers.get(own, own))
            spec.name, spec.loader = name, _Loader(name, self.folder / own, label, self._run)
        return spec

    def builtins_for(self, source: str) -> dict[str, Any]:
        """Python's, unless this code means a helper that is named like a standard module.

        That helper is imported under another name, so that libraries still get the standard one.
        """
        files = dict(self._bundle.files)
        meant = {
            name
            for name in self._standard_names
            if Mentions(source).means(name, decode_bytes(files[f"{name}.py"]))
        }

        def import_(name: str, *rest: Any, **named: Any) -> ModuleType:
            is_relative = any(rest[3:]) or named.get("level")
            is_helper = name in meant and not is_relative
            return __import__(_NAMESAKE + name if is_helper else name, *rest, **named)

        return {**vars(builtins), "__import__": import_} if meant else vars(builtins)

    def without_folder(self, text: str) -> str:
        """The text with our copy's files called what the user calls them."""
        if not self._copy:
            return text
        text = text.replace(f"{self.folder}{os.sep}", self._bundle.label(""))
        return text.replace(str(self.folder), str(PurePath(self._bundle.name).parent))

    def _own(self, place: str) -> str | None:
        """Its path in the bundle, if it has one. A user's folder may also hold whole libraries."""
        found = Path(place).resolve()
        for folder in (self.folder, self._home.resolve()):
            if found.is_relative_to(folder):
                path = found.relative_to(folder).as_posix()
                is_ours = self._copy and folder == self.folder
                return path if is_ours or path in {*self._helpers, *self._packages, "."} else None
        return None

    def _needs_its_folder(self) -> bool:
        """Whether its relative paths lead to files beside it, and not from the working folder."""
        files = dict(self._bundle.files)
        sources = self._bundle.source, *(decode_bytes(files[p]) for p in self._helpers.values())
        paths = {p for code in sources for p, begins in Mentions(code).paths().items() if begins}
        here = {path for path in paths if os.path.isfile(path) and not Path(path).is_absolute()}  # noqa: PTH113
        return not here and any(
            (fnmatch(file, path) or file.startswith(f"{path.rstrip('/')}/"))
            and not Path(file).exists()
            for path in paths
            if re.search(r"\w", path)
            for file in files
        )

    def _take_namesakes(self) -> dict[str, ModuleType]:
        if not (shared := self._own_names & sys.modules.keys()):
            return {}
        names = [name for name in sys.modules if name.partition(".")[0] in shared]
        return {name: sys.modules.pop(name) for name in names}


def _home_of(bundle: Bundle) -> Path | None:
    """The user's own folder, if a full path names it and this process can read it all there.

    `__file__` then leads to whatever the copy lacks, such as `../data`.
    """
    main = Path(bundle.name)
    paths = main.name, *(path for path, _ in bundle.files)
    if not main.is_absolute() or any(path.endswith(SUFFIX) for path in paths):
        return None
    try:
        for path in paths:
            (main.parent / path).open("rb").close()
    except OSError:
        return None
    return main.parent


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: Path, label: str, run: Run) -> None:
        super().__init__(name, str(file))
        self._label, self._run = label, run

    def exec_module(self, module: ModuleType) -> None:
        self._run(Path(self.path), self._label, vars(module))
