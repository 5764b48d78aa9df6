"""Telling one copy of Fourply from another by its content. The version number is not enough."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# Code, and the data that it computes with: presets, the rubric, labelled positions and the book.
_EVERYTHING = ("**/*.py", "**/*.toml", "**/*.txt", "**/*.book")


@cache
def source_digest(*patterns: str) -> str:
    """A hash of the package's files that match, or of all that can change a result."""
    found = {path for pattern in patterns or _EVERYTHING for path in _PACKAGE.glob(pattern)}
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(_PACKAGE).as_posix() for path in found):
        # A checkout on Windows may differ from a cluster's copy in its line ends alone.
        content = (_PACKAGE / name).read_bytes().replace(b"\r\n", b"\n")
        digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()
