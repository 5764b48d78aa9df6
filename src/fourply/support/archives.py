"""Packing this copy of Fourply, for a kit or a site."""

from __future__ import annotations

import io
import stat
from collections.abc import Collection, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3  # as the system that made a zip's entry, which makes its permissions count


def own_files() -> dict[str, bytes]:
    """The package that is running, by paths that start with fourply/."""
    package = Path(__file__).parents[1]
    paths = {path.relative_to(package.parent): path for path in sorted(package.rglob("*"))}
    return {
        inner.as_posix(): path.read_bytes()
        for inner, path in paths.items()
        if path.is_file() and not any(p == "__pycache__" or p[0] == "." for p in inner.parts)
    }


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    """With no dates in it, so the same files always make the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
