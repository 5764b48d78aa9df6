"""The output folder. It keeps each assessment as it is made, so that a run can resume."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from fourply.grading.classroom.assessment import Assessment
from fourply.grading.classroom.seeds import SEED_FILE, seed_text
from fourply.support.errors import InputError
from fourply.support.files import PathLike, expanded, write_file

VERSION = 1
_STATE = ".fourply-grades"


def is_gradebook(folder: Path) -> bool:
    return os.path.isdir(folder / _STATE)  # noqa: PTH112 (is_dir raises on a locked folder)


class Gradebook:
    """It replaces or removes a report only while that is as it wrote it, or with `force`."""

    def __init__(self, folder: PathLike, *, force: bool = False) -> None:
        self.folder, self._force = expanded(folder), force
        self._state = self.folder / _STATE / f"v{VERSION}"
        self._ledger = self._state / "reports.json"
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"{folder} is a file. Name a folder for the grades.")
        is_used = self.folder.exists() and any(self.folder.glob("[!.]*"))
        if is_used and not (force or is_gradebook(self.folder)):
            raise InputError(
                f"{folder} has other files in it. Name a new folder with --out, or pass --force."
            )
        # The digests that each report may have: two of them while it is being replaced.
        self._written: dict[str, list[str]] = {}
        with suppress(OSError, ValueError):
            self._written = dict(json.loads(self._ledger.read_bytes()))
        for name in self._written:
            self._refuse_if_edited(name)

    def assessment(self, fingerprint: str) -> Assessment | None:
        try:
            return Assessment.from_json(json.loads(self._file_of(fingerprint).read_bytes()))
        except (OSError, ValueError, LookupError, TypeError):
            return None  # whatever is missing or damaged is made again

    def keep(self, fingerprint: str, assessment: Assessment) -> None:
        _write(self._file_of(fingerprint), json.dumps(assessment.to_json()))

    def keep_seed(self, seed: int) -> None:
        self._state.mkdir(parents=True, exist_ok=True)
        _write(self.folder / SEED_FILE, seed_text(seed))

    def publish(self, reports: Mapping[str, str]) -> None:
        """Write the reports, by their paths, and remove earlier ones that they do not replace."""
        earlier = self._written
        fresh = {name: [_digest(text.encode())] for name, text in reports.items()}
        for name in earlier | fresh:
            self._refuse_if_edited(name)
        self._note({name: earlier.get(name, []) + fresh.get(name, []) for name in earlier | fresh})
        for name in earlier.keys() - fresh.keys():
            (self.folder / name).unlink(missing_ok=True)
        for name, text in reports.items():
            _write(self.folder / name, text)
        self._note(fresh)

    def _refuse_if_edited(self, name: str) -> None:
        path = self.folder / name
        if self._force or not path.exists():
            return
        if _digest(path.read_bytes()) not in self._written.get(name, ()):
            raise InputError(
                f"{path} has changes that grading did not make. Move it, or pass --force to "
                "replace it."
            )

    def _note(self, written: dict[str, list[str]]) -> None:
        self._written = written
        _write(self._ledger, json.dumps(written))

    def _file_of(self, fingerprint: str) -> Path:
        return self._state / f"{fingerprint}.json"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, text, overwrite=True)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
