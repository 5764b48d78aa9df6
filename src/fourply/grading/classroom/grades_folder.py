"""The output folder. It keeps each assessment as it is made, so that a run can resume."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Protocol, TypeVar

from pydantic import TypeAdapter

from fourply.grading.classroom.seeds import SEED_FILE, seed_text
from fourply.support.errors import FourplyError, InputError
from fourply.support.files import PathLike, check_writable, expanded, read_bytes, write_file
from fourply.support.text import first_few

_log = logging.getLogger(__name__)

VERSION = 1
_MOST_NAMED = 5
_STATE = ".fourply-grades"
_REPORT = re.compile(r"(\w+/)?\w[\w-]*\.(csv|html|txt|xls|zip)")


_adapter = cache(TypeAdapter)


class Keepable(Protocol):
    def to_json(self) -> dict[str, Any]: ...


Kept = TypeVar("Kept", bound=Keepable)


def is_grades_folder(folder: Path) -> bool:
    return os.path.isdir(folder / _STATE)  # noqa: PTH112 (is_dir raises on a locked folder)


class GradesFolder:
    """It replaces or removes a report only while that is as it wrote it, or with `force`."""

    def __init__(self, path: PathLike, *, force: bool = False) -> None:
        self.path, self._force = expanded(path), force
        self._state = self.path / _STATE / f"v{VERSION}"
        self._index = self._state / "reports.json"
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{path} is a file. Name a folder for the grades.")
        is_used = self.path.exists() and any(self.path.glob("[!.]*"))
        if is_used and not (force or is_grades_folder(self.path)):
            raise InputError(
                f"{path} has other files in it. Name a new folder with --out, or pass --force."
            )
        self._written = self._read_index()

    def begin(self, seed: int | None, reports: Iterable[str]) -> None:
        """Keep any seed, and raise now whatever publishing these reports would after the work."""
        names = {*self._written, *reports}
        for name in sorted(names):
            self._refuse_if_edited(name)
        for path in self._index, *(self.path / name for name in sorted(names)):
            _make_folder(path.parent)
            check_writable(path, overwrite=True)
        if seed is None:
            return
        last_seed, digest = self._state / "seed.sha256", _digest(str(seed).encode())
        if last_seed.exists() and read_bytes(last_seed) != digest.encode():
            _log.warning("%s was last graded with another seed, so marks may change.", self.path)
        write_file(self.path / SEED_FILE, seed_text(seed), overwrite=True)
        write_file(last_seed, digest, overwrite=True)

    def recall(self, fingerprint: str, kind: type[Kept]) -> Kept | None:
        """None if it is missing or in any way damaged. It is then made again."""
        with suppress(OSError, ValueError, RecursionError):
            match json.loads((self._state / f"{fingerprint}.json").read_bytes()):
                case {"assessment": data} as kept if kept == _with_checksum(fingerprint, data):
                    found: Kept = _adapter(kind).validate_python(data)
                    return found
        return None

    def keep(self, fingerprint: str, assessment: Keepable) -> None:
        text = json.dumps(_with_checksum(fingerprint, assessment.to_json()))
        write_file(self._state / f"{fingerprint}.json", text, overwrite=True)

    def publish(self, reports: Mapping[str, str | bytes]) -> None:
        """Write the reports, by their paths, and remove earlier ones that they do not replace."""
        files = {name: c.encode() if isinstance(c, str) else c for name, c in reports.items()}
        old, new = self._written, {name: [_digest(content)] for name, content in files.items()}
        for name in old | new:
            self._refuse_if_edited(name)
        self._write_index({name: old.get(name, []) + new.get(name, []) for name in old | new})
        stale = sorted(name for name in old.keys() - new.keys() if (self.path / name).exists())
        for name in stale:
            (self.path / name).unlink()
        if stale:
            names = first_few(stale, _MOST_NAMED)
            _log.warning("Removed from %s, as this run does not write them: %s.", self.path, names)
        for name, content in files.items():
            write_file(self.path / name, content, overwrite=True)
        self._write_index(new)

    def _refuse_if_edited(self, name: str) -> None:
        path = self.path / name
        if self._force or not path.exists():
            return
        if _digest(read_bytes(path)) not in self._written.get(name, ()):
            raise InputError(
                f"{path} has changes that grading did not make. Move it, or pass --force to "
                "replace it."
            )

    def _read_index(self) -> dict[str, list[str]]:
        """The digests that each report may have: two of them while it is being replaced."""
        if not self._index.exists():
            return {}
        content = read_bytes(self._index)
        with suppress(ValueError, RecursionError):
            index = json.loads(content)
            if isinstance(index, dict) and all(map(_is_index_entry, index, index.values())):
                return index
        if not self._force:
            raise InputError(
                f"{self._index} is damaged, so grading cannot tell which reports you have edited. "
                "Move any that you want to keep, and pass --force."
            )
        return {}

    def _write_index(self, written: dict[str, list[str]]) -> None:
        self._written = written
        write_file(self._index, json.dumps(written), overwrite=True)


def _is_index_entry(name: str, digests: object) -> bool:
    are_digests = isinstance(digests, list) and all(isinstance(d, str) for d in digests)
    return are_digests and bool(_REPORT.fullmatch(name))


def _with_checksum(fingerprint: str, data: object) -> dict[str, object]:
    """No check of types and ranges could tell that a count of 612 has become 512."""
    checksum = _digest(json.dumps([fingerprint, data]).encode())
    return {"version": VERSION, "assessment": data, "checksum": checksum}


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FourplyError(
            f"Cannot make the folder {path}: {error.strerror}. Name another with --out."
        ) from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
