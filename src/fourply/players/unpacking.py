"""Sending a bundle to a worker, and laying its files out there."""

from __future__ import annotations

import os
import shutil
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from fourply.players.bundle import Bundle
from fourply.players.notebook import SUFFIX


def packed(bundle: Bundle) -> list[Any]:
    """The bundle as an argument of `Worker.call`."""
    files = {path: b64encode(content).decode() for path, content in bundle.files}
    return [bundle.name, bundle.source, files, bundle.is_utf8]


def unpacked(message: list[Any]) -> Bundle:
    """In the worker: what was `packed`, with a place for its files in the working folder."""
    name, source, files, is_utf8 = message
    contents = tuple((path, b64decode(text)) for path, text in files.items())
    bundle = Bundle(name, source, contents, is_utf8=is_utf8)
    if not files:
        return bundle
    folder = Path("bundle").absolute()
    folder.mkdir(exist_ok=True)
    return replace(bundle, folder=str(folder), is_copy=True)


def script_for(path: str) -> str:
    """Where Python looks for a module, so that a notebook can be imported like any helper."""
    return path.removesuffix(SUFFIX) + ".py" if path.endswith(SUFFIX) else path


class Copy:
    """A bundle's files in a folder of ours, which its code is free to change."""

    def __init__(self, bundle: Bundle, folder: Path) -> None:
        self._bundle, self._folder = bundle, folder
        self._as_written: list[tuple[str, int, int]] | None = None

    def restore(self) -> None:
        """Write the files afresh, unless all is as it was when they were last written."""
        if self._listing() == self._as_written:
            return
        for old in self._folder.iterdir():
            shutil.rmtree(old) if old.is_dir() and not old.is_symlink() else old.unlink()
        main = PurePath(self._bundle.name).name, self._bundle.source.encode(errors="replace")
        files = self._bundle.files
        scripts = ((script_for(path), code) for path, code in files if path.endswith(SUFFIX))
        for path, content in (main, *scripts, *files):
            # A name that this system cannot hold matters only if the code asks for that file.
            with suppress(OSError, ValueError):
                self._write(PurePath(path), content)
        self._as_written = self._listing()

    def _write(self, path: PurePath, content: bytes) -> None:
        if path.anchor or ".." in path.parts:
            raise ValueError(f"{path} is outside the bundle")
        file = self._folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        earlier = file.stat().st_mtime - 2  # so that a change shows, even on a coarse clock
        os.utime(file, (earlier, earlier))

    def _listing(self) -> list[tuple[str, int, int]]:
        found = ((path, path.lstat()) for path in self._folder.rglob("*"))
        return sorted((str(path), info.st_size, info.st_mtime_ns) for path, info in found)
