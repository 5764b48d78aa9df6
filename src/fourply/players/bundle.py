"""A user's Python program, with the files beside it, as plain data."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from fourply.support.files import PathLike, decode_bytes, read_bytes

MAX_BUNDLE_BYTES = 20 * 10**6  # of the other files together
MAX_BUNDLE_FILES = 1000


@dataclass(frozen=True)
class Bundle:
    """It pickles, so another process or machine needs none of the user's folders."""

    name: str  # of the main file, as messages show it
    source: str = field(repr=False)  # the main file's Python
    # The other files, by their paths from the main file's folder, written with /.
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    folder: str = field(default="", compare=False)  # that holds them all on this machine, if any
    is_copy: bool = field(default=False, compare=False)  # that folder is ours, not the user's

    def label(self, path: str) -> str:
        """What messages call one of the other files."""
        return os.path.join(os.path.dirname(self.name), *path.split("/"))  # noqa: PTH118, PTH120


def bundle_of(name: str, content: bytes, files: Mapping[str, bytes] | None = None) -> Bundle:
    """From the main file as it was saved, and its neighbours."""
    source = decode_bytes(content)
    return Bundle(name, source, tuple(sorted((files or {}).items())))


def read_bundle(path: PathLike) -> Bundle:
    return bundle_of(str(path), read_bytes(path))
