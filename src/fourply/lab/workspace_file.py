"""The file that keeps a student's work, whichever port or browser it was done in.

A record is replaced only by one whose writer had seen it. The page settles any conflict.
"""

from __future__ import annotations

import hashlib
import json
import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel

from fourply.lab.problems import RefusalError
from fourply.lab.schemas.workspace import Record, Workspace, WorkspaceQuestion
from fourply.support.errors import FourplyError, InputError
from fourply.support.files import PathLike, check_writable, expanded, read_bytes, write_file

log = logging.getLogger(__name__)

FORMAT = "fourply-workspace"
VERSION = 1
_STEPS_KEPT = 500  # as in js/workspace/records.js
_LOCK_SECONDS = 10


class _Content(BaseModel):
    format: Literal["fourply-workspace"]
    version: Literal[1]
    records: dict[str, Record]


class WorkspaceFile:
    def __init__(self, path: PathLike) -> None:
        self.path = expanded(path).resolve()
        self.name = _digest(os.fsencode(self.path))
        self._set_aside: str | None = None
        self._last: tuple[str, dict[str, Record]] = (_digest(b""), {})

    @classmethod
    def usual(cls) -> WorkspaceFile:
        folder = platformdirs.user_data_path("fourply")
        with suppress(OSError):  # the page reports it, and the lab works without
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(folder / "workspace.json")

    @classmethod
    def chosen(cls, path: PathLike) -> WorkspaceFile:
        """Refuses a file that was never a workspace, which must not be moved as a damaged one."""
        check_writable(path, overwrite=True)
        file = cls(path)
        if file.path.exists():
            text = read_bytes(path).replace(b"\0", b"") if file.path.is_file() else b"?"
            if text.strip() and FORMAT.encode() not in text:
                raise InputError(f"{path} is not a workspace. Name a workspace, or a new file.")
        return file

    def exchange(self, question: WorkspaceQuestion) -> Workspace:
        offered = question.records if question.name == self.name else {}
        try:
            with self._locked():
                before, records = self._read()
                newer = {
                    key: record
                    for key, record in offered.items()
                    if key not in records or _replaces(record, records[key])
                }
                if newer:
                    self._write(_without_old_steps(records | newer))
                revision, records = self._last
                set_aside, self._set_aside = self._set_aside, None
        except RefusalError:
            raise
        except FourplyError as error:
            return Workspace(name=self.name, problem=str(error))
        except (OSError, sqlite3.Error) as error:
            return Workspace(name=self.name, problem=f"Cannot use {self.path}: {error}.")
        is_known = before == question.revision and len(newer) == len(question.records)
        return Workspace(
            name=self.name,
            revision=revision,
            records=None if is_known else records,
            set_aside=set_aside,
        )

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Against other threads and labs. SQLite has the standard library's one portable lock."""
        lock = self.path.with_name(f".{self.path.name}.lock")
        with closing(sqlite3.connect(lock, timeout=_LOCK_SECONDS)) as database:
            database.execute("BEGIN EXCLUSIVE")
            yield

    def _read(self) -> tuple[str, dict[str, Record]]:
        content = read_bytes(self.path) if self.path.exists() else b""
        if (revision := _digest(content)) != self._last[0]:
            self._last = _digest(b""), {}
            if content:
                self._parse(revision, content)
        return self._last

    def _parse(self, revision: str, content: bytes) -> None:
        stored = None
        try:
            stored = json.loads(content)
            parsed = _Content.model_validate(stored)
            parsed.model_dump_json()  # fails on text that could not be written again
            self._last = revision, parsed.records
        except (ValueError, RecursionError):
            version = stored.get("version") if isinstance(stored, dict) else None
            if isinstance(version, int) and version > VERSION:
                self._move_aside("newer", "is from a newer Fourply. Upgrade to open it")
            else:
                self._move_aside("damaged", "is damaged")

    def _move_aside(self, kind: str, cause: str) -> None:
        names = (self.path.with_stem(f"{self.path.stem}.{kind}-{number}") for number in count(1))
        aside: Path = self.path.rename(next(name for name in names if not name.exists()))
        self._set_aside = f"Your saved workspace {cause}. It has been set aside as {aside}."
        log.warning("%s", self._set_aside)

    def _write(self, records: dict[str, Record]) -> None:
        try:
            stored = _Content(format="fourply-workspace", version=1, records=records)
            content = stored.model_dump_json().encode()
        except ValueError:
            raise RefusalError("bad-input", "A record holds text that is not Unicode.") from None
        self.path.touch(mode=0o600)  # a new file is private, and the writer keeps a file's mode
        write_file(self.path, content, overwrite=True)
        self._last = _digest(content), records


def _replaces(record: Record, saved: Record) -> bool:
    return record.follows(saved) and not saved.follows(record)


def _without_old_steps(records: dict[str, Record]) -> dict[str, Record]:
    history = {key: record.time for key, record in records.items() if key.startswith("undo/")}
    times = sorted(time for key, time in history.items() if key.count("/") == 1)
    oldest = times[-_STEPS_KEPT] if len(times) >= _STEPS_KEPT else 0
    return {key: record for key, record in records.items() if history.get(key, oldest) >= oldest}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
