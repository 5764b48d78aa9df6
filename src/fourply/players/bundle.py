"""A user's Python program, with the files beside it, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from fourply.support.files import PathLike, decode_bytes, read_bytes


@dataclass(frozen=True)
class Bundle:
    """It pickles, so another process or machine needs none of the user's folders."""

    name: str  # of the main file, as messages show it
    source: str = field(repr=False)  # the main file's Python
    # The other files, by their paths from the main file's folder, written with /.
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)


def bundle_of(name: str, content: bytes, files: Mapping[str, bytes] | None = None) -> Bundle:
    """From the main file as it was saved, and its neighbours."""
    source = decode_bytes(content)
    return Bundle(name, source, tuple(sorted((files or {}).items())))


def read_bundle(path: PathLike) -> Bundle:
    return bundle_of(str(path), read_bytes(path))
