"""Which of the files around a program belong to it: those that it imports, and that it names."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from fourply.players.mentions import Mentions
from fourply.players.notebook import SUFFIX

CODE_SUFFIXES = (".py", SUFFIX)
NEVER_HELPERS = frozenset({"fourply", "numpy", *sys.stdlib_module_names})

SEED_FILE = "private-seed.txt"  # a class's secret
_SUFFIX = re.compile(r"\.\w+")
_is_file, _is_folder = os.path.isfile, os.path.isdir  # unlike Path's, they take any text


def neighbours(main: Path, source: str, read_python: Callable[[Path], str]) -> Iterator[Path]:
    """Each file once, from the main file's folder or below it. `main` is absolute."""
    return _Search(main, read_python).files(source)


class _Search:
    def __init__(self, main: Path, read_python: Callable[[Path], str]) -> None:
        self._main, self._root, self._read = main, main.parent, read_python
        self._folders = {self._root}  # and those that a string names, which others may go on from

    def files(self, source: str) -> Iterator[Path]:
        code, seen, known = {self._main: Mentions(source)}, {self._main}, 0
        # Again after any news: one file may name the folder that holds another's data.
        while known < (known := len(code) + len(self._folders)):
            for file, mentions in list(code.items()):
                for found in (*self._named(file, mentions), *self._imported(file, mentions)):
                    if found not in seen and _is_file(found) and self._may_carry(found):
                        seen.add(found)
                        yield found
                        if found.suffix in CODE_SUFFIXES:
                            code[found] = Mentions(self._read(found))

    def _may_carry(self, path: Path) -> bool:
        """Nothing hidden or outside the folder, under its own name or through a link."""
        return all(
            each.is_relative_to(root)
            and each.name.lower() != SEED_FILE
            and not any(
                p.startswith(".") or p == "__pycache__" for p in each.relative_to(root).parts
            )
            for each, root in ((path, self._root), (path.resolve(), self._root.resolve()))
        )

    def _imported(self, file: Path, mentions: Mentions) -> Iterator[Path]:
        for dots, name in mentions.imports():
            parts = name.split(".")
            if not dots and parts[0] in NEVER_HELPERS:
                helper = self._root / f"{parts[0]}.py"
                if _is_file(helper) and mentions.means(parts[0], self._read(helper)):
                    yield helper
                continue
            for start in file.parents[dots - 1 : dots] if dots else {*self._folders, file.parent}:
                yield start / "__init__.py" if dots else start
                yield from _modules(start, parts)

    def _named(self, file: Path, mentions: Mentions) -> Iterator[Path]:
        lists_folders = mentions.lists_folders()
        opens_any = lists_folders or mentions.joins_a_variable()
        for text in mentions.paths():
            if _SUFFIX.fullmatch(text) and text not in CODE_SUFFIXES:
                yield file.with_name(file.stem + text)
            if PurePosixPath(text).is_absolute() or ":" in text or not re.search(r"\w", text):
                continue
            for start in {*self._folders, file.parent}:
                path = Path(os.path.normpath(start / text))
                if "*" in text:
                    yield from self._matching(path, lists_folders)
                elif not _is_folder(path):
                    yield path
                elif path != self._root and self._may_carry(path):
                    self._folders.add(path)
                    yield from self._matching(path / "*", True) if opens_any else ()

    def _matching(self, pattern: Path, lists_folders: bool) -> Iterator[Path]:
        """Data that it plainly matches: `book_*.txt` and `data/*` do, and `*` does not."""
        if not _is_folder(pattern.parent) or not self._may_carry(pattern.parent):
            return
        has_stem, has_suffix = re.search(r"\w", pattern.stem), _SUFFIX.fullmatch(pattern.suffix)
        if pattern.parent != self._root or (has_suffix and (has_stem or lists_folders)):
            found = pattern.parent.glob(re.sub(r"\*+", "*", pattern.name))
            yield from (path for path in found if path.suffix not in CODE_SUFFIXES)


def _modules(folder: Path, parts: list[str]) -> Iterator[Path]:
    """The files that importing a dotted name runs."""
    for part in parts:
        if part == "*":  # `__all__` may name any module of a package
            yield from folder.glob("*.py") if _is_file(folder / "__init__.py") else ()
        if not part.isidentifier():
            return
        choices = f"{part}/__init__.py", f"{part}.py", part + SUFFIX
        yield from [folder / choice for choice in choices if _is_file(folder / choice)][:1]
        folder /= part
