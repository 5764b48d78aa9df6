"""Whose each file is, by the names that learning systems give their downloads."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from fourply.grading.classroom.uploads import Upload, UploadError

_log = logging.getLogger(__name__)

# doejane_LATE_1234_56789_connect4-1.py: the user's number, then the attachment's.
_CANVAS = re.compile(
    r"(?P<name>.+?)_(?P<late>(?:LATE|late)_)?(?P<id>\d{2,})_(?:\d{4,}_|(?=(?:text|link)\.html$))"
    r"(?P<file>.+)"
)
# "Jane Doe_1234_assignsubmission_file_": a folder, or the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_GRADESCOPE_INDEX = "submission_metadata.yml"
_LARGEST_INDEX = 200_000_000  # bytes: it holds the autograder's output for every attempt
_SUFFIXES = re.compile(r"(?i)(\.py)?\.\w{1,5}$")
# Loose files that are the instructor's. Any other is some student's, if of the wrong kind.
_NOT_HANDED_IN = re.compile(r"(?i)readme.*|.*\.(toml|csv|xlsx|md|html|json|ya?ml|db|log)")


class Student(NamedTuple):
    name: str
    id: str = ""
    email: str = ""


@dataclass
class Handed:
    """What one student, or one group, handed in. The paths are from their own folder."""

    uploads: list[Upload] = field(default_factory=list)
    late: bool = False
    named_freely: bool = False  # a loose file is named after its student, not the assignment


class _Place(NamedTuple):
    owner: Student
    parts: tuple[str, ...]
    late: bool = False
    named_freely: bool = False


def by_owner(
    uploads: Sequence[Upload], filename: str
) -> tuple[dict[tuple[Student, ...], Handed], list[str]]:
    """Each student's or group's files, and the paths of those that are nobody's."""
    unowned = [upload.path for upload in uploads if upload.parts[0] == ".."]
    inside = _unwrapped([upload for upload in uploads if upload.parts[0] != ".."], filename)
    index = next((upload for upload in inside if upload.parts == (_GRADESCOPE_INDEX,)), None)
    groups = _submitters(index) if index else {}
    owned: dict[tuple[Student, ...], Handed] = defaultdict(Handed)
    for upload in inside:
        if place := _place(upload.parts):
            handed = owned[groups.get(place.owner.name) or (place.owner,)]
            handed.uploads.append(replace(upload, parts=place.parts))
            handed.late |= place.late
            handed.named_freely |= place.named_freely
        elif upload is not index:
            unowned.append(upload.path)
    return owned, unowned


def _place(parts: tuple[str, ...]) -> _Place | None:
    top, *rest = parts
    if found := _MOODLE.fullmatch(top) or _CANVAS.fullmatch(top):
        inner = (found["file"], *rest) if found["file"] or not rest else tuple(rest)
        late = bool(found.groupdict().get("late"))
        return _Place(Student(found["name"], found["id"]), inner, late)
    if rest:
        return _Place(Student(top), tuple(rest))
    if _NOT_HANDED_IN.fullmatch(top) and not top.lower().endswith(".py"):
        return None
    is_zip = top.lower().endswith(".zip")
    return _Place(Student(_SUFFIXES.sub("", top)), parts, named_freely=not is_zip)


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
    owners = {place.owner for upload in inner if (place := _place(upload.parts))}
    is_class = len(owners) > 1 or _GRADESCOPE_INDEX in tops or any(owner.id for owner in owners)
    # The assignment's file at the top is a student's, or among students' folders the starter.
    with_answers = {upload.parts[0] for upload in inner if upload.parts[1:] == (filename,)}
    is_one_students = filename.lower() in tops and len(with_answers) < 2
    return inner if is_class and not is_one_students else uploads


def _shared_folders(files: Iterable[Upload]) -> tuple[str, ...]:
    def is_shared(names: tuple[str, ...]) -> bool:
        return len(set(names)) == 1 and not _MOODLE.fullmatch(names[0])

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
