"""What the names in a learning system's download say."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from os.path import commonprefix
from typing import Literal, NamedTuple

from fourply.submissions.uploads import Upload, UploadError
from fourply.support.files import decode_bytes

System = Literal["", "canvas", "moodle", "blackboard", "brightspace", "gradescope"]

# doejane_LATE_1234_56789_connect4-1.py: the user's number, then the attachment's.
_CANVAS_FILE = r"_(?:\d{4,}_|(?=(?:text|link)\.html$))(?P<file>.+)"
_CANVAS = re.compile(r"(?P<name>.+?)_(?P<late>(?:LATE|late)_)?(?P<id>\d{2,})" + _CANVAS_FILE)
_ANONYMOUS = re.compile(
    r"(?P<late>(?:LATE|late)_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + _CANVAS_FILE
)
# "Jane Doe_1234_assignsubmission_file_": a folder, or the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# HW3_jdoe_attempt_2026-10-01-12-30-05_connect4.py. The word "attempt" may be translated.
_BLACKBOARD = re.compile(
    r"(?P<start>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
# "12345-67890 - Jane Doe - Oct 1, 2026 1230 PM": a folder, or the start of a file's name.
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).){0,20}?\d{4}(?:(?! - ).)*)"
    r"(?: - (?P<file>.+))?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    r"(?i)(?:(?P<day_first>\d\d?)\s)?(?P<month>[a-z]{3})[a-z]*\.?(?:\s(?P<day>\d\d?))?,?\s"
    r"(?P<year>\d{4}),?\s(?P<hour>\d\d?)[:_.]?(?P<minute>\d\d)\s?(?:(?P<half>[ap])\.?m\.?)?"
)
_RECEIPT_NAME = re.compile(r"[^:\n]+: *(?P<name>.*) \((?P<user>[^()\n]+)\) *$", re.MULTILINE)
_RECEIPT_FILE = re.compile(r"(?m)^\s*Original filename: (.+?) *\n\s*Filename: (.+?) *$")
_LARGEST_RECEIPT = 1_000_000


class DownloadLabel(NamedTuple):
    """What a system's name for a file or a folder stands for."""

    system: System
    name: str
    id: str
    file: str  # as the student called it. A folder and a receipt have none.
    late: bool = False
    anonymous: bool = False
    attempt: str = ""  # where a download holds every attempt: when this one was made
    time: datetime | None = None  # the same, if it can be understood


def labels_of(uploads: Sequence[Upload]) -> dict[str, DownloadLabel]:
    """Those of the names at the top of a download that a learning system gave."""
    tops = {upload.parts[0]: upload for upload in uploads}
    named = {top: label for top in tops if (label := _label(top))}
    return named | _blackboard_labels(tops)


def is_from_a_system(name: str) -> bool:
    return bool(_label(name) or _BLACKBOARD.fullmatch(name))


def is_students_folder(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _BRIGHTSPACE.fullmatch(name))


def _label(top: str) -> DownloadLabel | None:
    if found := _MOODLE.fullmatch(top):
        return DownloadLabel("moodle", found["name"], found["id"], found["file"])
    if found := _BRIGHTSPACE.fullmatch(top):
        label = DownloadLabel("brightspace", found["name"], found["id"], found["file"] or "")
        return label._replace(attempt=found["time"], time=_brightspace_time(found["time"]))
    if found := _ANONYMOUS.fullmatch(top) or _CANVAS.fullmatch(top):
        late, anonymous = bool(found["late"]), found.re is _ANONYMOUS
        return DownloadLabel("canvas", found["name"], found["id"], found["file"], late, anonymous)
    return None


def _brightspace_time(text: str) -> datetime | None:
    """
    >>> _brightspace_time("Oct 1, 2026 1205 AM")
    datetime.datetime(2026, 10, 1, 0, 5)
    """
    if not (found := _DATE.fullmatch(text)):
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] in "pP" else 0)
    with suppress(ValueError):
        month, day = _MONTHS.index(found["month"].lower()) + 1, found["day"] or found["day_first"]
        return datetime(int(found["year"]), month, int(day or 0), hour, int(found["minute"]))
    return None


class _Receipt(NamedTuple):
    name: str
    user: str
    originals: dict[str, str]  # by their names in the download


def _blackboard_labels(tops: dict[str, Upload]) -> dict[str, DownloadLabel]:
    matches = {
        top: found
        for top in tops
        if (found := _BLACKBOARD.fullmatch(top)) and not is_students_folder(top)
    }
    receipts = {
        top: receipt
        for top, found in matches.items()
        if not found["file"] and (receipt := _read_receipt(tops[top]))
    }
    known = {matches[top]["start"]: receipt for top, receipt in receipts.items()}
    assignment = _assignment((found["start"] for found in matches.values()), known)
    labels = {}
    for top, found in matches.items():
        user = found["start"].removeprefix(assignment)
        name, user, _ = known.get(found["start"], (user, user, None))
        label = DownloadLabel(
            "blackboard", name or user, user, found["file"] or "", attempt=found["time"]
        )
        with suppress(ValueError):
            label = label._replace(time=datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"))
        labels[top] = label
    # Blackboard replaces a name that is long or has unusual characters.
    for top, receipt in receipts.items():
        for saved, original in receipt.originals.items():
            # A receipt also quotes the student's comments, which must not claim another's file.
            if saved in tops and labels.get(saved, labels[top]).id == labels[top].id:
                labels[saved] = labels[top]._replace(file=re.split(r"[/\\]", original)[-1])
    return labels


def _assignment(starts: Iterable[str], receipts: dict[str, _Receipt]) -> str:
    """What comes before each user name. Both may have underscores."""
    for start, receipt in receipts.items():
        if start.endswith(f"_{receipt.user}"):
            return start.removesuffix(receipt.user)
    shared, underscore, _ = commonprefix(list(starts)).rpartition("_")  # noqa: RUF071 (no paths)
    return shared + underscore


def _read_receipt(upload: Upload) -> _Receipt | None:
    with suppress(UploadError):
        text = decode_bytes(upload.read()) if upload.size <= _LARGEST_RECEIPT else ""
        if found := _RECEIPT_NAME.match(text.lstrip()):
            files = {saved: original for original, saved in _RECEIPT_FILE.findall(text)}
            return _Receipt(found["name"].strip(), found["user"], files)
    return None
