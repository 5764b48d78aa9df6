"""Whose each file in a class's download is, whatever kind of file the assignment asks for."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from fourply.submissions.systems import DownloadLabel, System, is_students_folder, labels_of
from fourply.submissions.uploads import Upload, UploadError

_log = logging.getLogger(__name__)

_GRADESCOPE_INDEX = "submission_metadata.yml"
_LARGEST_INDEX = 200_000_000  # bytes: it holds the autograder's output for every attempt
_SUFFIXES = re.compile(r"(?i)(\.py)?\.\w{1,5}$")
# Loose files that are the instructor's. Any other is some student's, if of the wrong kind.
_NOT_HANDED_IN = re.compile(
    r"(?i)readme.*|.*\.(toml|csv|xlsx|md|html|json|ya?ml|(db|sqlite3?)(-wal)?|log)"
)


class Student(NamedTuple):
    name: str
    id: str = ""
    email: str = ""


@dataclass(frozen=True)
class Origin:
    """What it takes to send a grade and feedback back to where the work came from."""

    system: System = ""
    anonymous: bool = False  # the student's ID is then one that Canvas made up
    # The student's files or folders at the top of the download, under the system's names for them.
    entries: tuple[str, ...] = ()


@dataclass(frozen=True)
class Handed:
    """What one student, or one group, handed in. The paths are from their own folder."""

    uploads: Sequence[Upload]  # of the latest attempt
    earlier: Sequence[Sequence[Upload]] = ()  # other attempts, the latest first
    late: bool = False
    named_freely: bool = False  # a loose file is named after its student, not the assignment
    origin: Origin = field(default_factory=Origin)


class _Placed(NamedTuple):
    label: DownloadLabel
    entry: str
    upload: Upload  # by its path from the student's own folder


def by_owner(
    uploads: Sequence[Upload], filename: str
) -> tuple[dict[tuple[Student, ...], Handed], list[str]]:
    """Each student's or group's files, and the paths of those that are nobody's."""
    unowned = [upload.path for upload in uploads if upload.parts[0] == ".."]
    inside = _unwrapped([upload for upload in uploads if upload.parts[0] != ".."], filename)
    index = next((upload for upload in inside if upload.parts == (_GRADESCOPE_INDEX,)), None)
    groups, labels = _submitters(index) if index else {}, labels_of(inside)
    owned: dict[tuple[Student, ...], list[_Placed]] = defaultdict(list)
    for upload in inside:
        if placed := _place(upload, labels, filename):
            if group := groups.get(placed.label.name):
                placed = placed._replace(label=placed.label._replace(system="gradescope"))
            owned[group or (Student(placed.label.name, placed.label.id),)].append(placed)
        elif upload is not index:
            unowned.append(upload.path)
    return {group: _handed(files) for group, files in owned.items()}, unowned


def _place(upload: Upload, labels: Mapping[str, DownloadLabel], filename: str) -> _Placed | None:
    top, *rest = upload.parts
    if label := labels.get(top):
        inner = (label.file, *rest) if label.file or not rest else tuple(rest)
        return _Placed(label, top, replace(upload, parts=inner))
    if rest:
        return _Placed(DownloadLabel("", top, "", ""), top, replace(upload, parts=tuple(rest)))
    is_wanted = top.lower().endswith(PurePosixPath(filename).suffix)
    if top == "__init__.py" or (_NOT_HANDED_IN.fullmatch(top) and not is_wanted):
        return None
    return _Placed(DownloadLabel("", _SUFFIXES.sub("", top), "", top), top, upload)


def _handed(files: Sequence[_Placed]) -> Handed:
    by_attempt: dict[str, list[_Placed]] = defaultdict(list)
    for file in sorted(files, key=lambda file: file.label.time or datetime.min, reverse=True):
        by_attempt[file.label.attempt].append(file)
    attempts = [[file.upload for file in attempt] for attempt in by_attempt.values()]
    if len(attempts) > 1 and not all(file.label.time for file in files):
        # Which is the latest is unknown, so all are offered, each as a folder.
        attempts = [[replace(f.upload, parts=(f.label.attempt, *f.upload.parts)) for f in files]]
    labels = [file.label for file in files]
    loose = (label.file.lower() for label in labels if label.file and not label.system)
    entries = dict.fromkeys(file.entry for attempt in by_attempt.values() for file in attempt)
    return Handed(
        attempts[0],
        attempts[1:],
        late=any(label.late for label in labels),
        named_freely=any(not name.endswith(".zip") for name in loose),
        origin=Origin(labels[0].system, labels[0].anonymous, tuple(entries)),
    )


def _unwrapped(uploads: list[Upload], filename: str) -> list[Upload]:
    """Without any folders that hold the whole class. A lone student's folder stays."""
    shared = _shared_folders(upload for upload in uploads if upload.name)
    depth = len(shared)
    # A zip may also have an entry for each of those folders themselves.
    inner = [u for u in uploads if u.name or u.parts[:-1] != shared[: len(u.parts) - 1]]
    if not depth or any(upload.parts[:depth] != shared for upload in inner):
        return uploads
    inner = [replace(upload, parts=upload.parts[depth:]) for upload in inner]
    tops = {upload.parts[0].lower() for upload in inner}
    labels = labels_of(inner)
    owners = {placed.label.name for u in inner if (placed := _place(u, labels, filename))}
    is_class = len(owners) > 1 or _GRADESCOPE_INDEX in tops or bool(labels)
    # The assignment's file at the top is a student's, or among students' folders the starter.
    with_answers = {upload.parts[0] for upload in inner if upload.parts[1:] == (filename,)}
    is_one_students = filename.lower() in tops and len(with_answers) < 2
    return inner if is_class and not is_one_students else uploads


def _shared_folders(files: Iterable[Upload]) -> tuple[str, ...]:
    def is_shared(names: tuple[str, ...]) -> bool:
        return len(set(names)) == 1 and not is_students_folder(names[0])

    levels = zip(*(file.parts[:-1] for file in files), strict=False)
    return tuple(names[0] for names in takewhile(is_shared, levels))


def _submitters(index: Upload) -> Mapping[str, tuple[Student, ...]]:
    """The students behind each folder of a Gradescope export."""
    import yaml  # slow to import

    # The base loader makes only strings, so that an ID keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        if index.size > _LARGEST_INDEX:
            raise UploadError("too large")
        return {
            folder: tuple(map(_submitter, entry.get(":submitters") or ()))
            for folder, entry in yaml.load(index.read(), loader).items()
        }
    except (yaml.YAMLError, UploadError, AttributeError):
        _log.warning(
            "Cannot read %s, so students go by their folders' names. Export it again.", index.name
        )
        return {}


def _submitter(fields: Mapping[str, object]) -> Student:
    name, number, email = (str(fields.get(key, "")) for key in (":name", ":sid", ":email"))
    return Student(name or email or number, number, email)
