"""Each student's worksheet in a class's download, whatever its file is called."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from fourply.grading.classroom.grades_folder import is_grades_folder
from fourply.grading.worksheet.hand_in import (
    FORMAT,
    HAND_IN_FILE,
    LOG_FORMAT,
    HandIn,
    parse_hand_in,
)
from fourply.grading.worksheet.settings import (
    KIT_PATH,
    SETTINGS_FILE,
    Worksheet,
    is_worksheet_text,
    load_worksheet,
)
from fourply.submissions.neighbours import COPY_MARK
from fourply.submissions.owners import Handed, Student, by_owner
from fourply.submissions.programs import Submission, in_order, is_code
from fourply.submissions.uploads import MEGABYTE, Upload, UploadError, open_uploads, unpacked
from fourply.support.errors import InputError
from fourply.support.files import PathLike, decode_bytes, expanded, read_text
from fourply.support.text import first_few, name_words

LARGEST = 10 * MEGABYTE

_MOST_UNPACKED_MB, _MOST_FILES, _MOST_LISTED = 50, 20, 5
_JSON = re.compile(r"(?i).*\.(json|txt)")
_FORMAT_KEY = re.compile(rf'"format"\s*:\s*"({FORMAT}|{LOG_FORMAT})"')
_AS_DOWNLOADED = re.compile(rf"(?i)(worksheet|fourply-log){COPY_MARK}( copy( \d+)?)?(\.\w+)*")


@dataclass(frozen=True)
class WorksheetSubmission(Submission):
    hand_in: HandIn | None = None  # there is none if there is a `problem`


def worksheet_for(download: PathLike, rubric: PathLike | None) -> Worksheet | None:
    """The settings to mark a class by, or None if it is a class of programs.

    `rubric` is the worksheet's own settings, or else the rubric of the kit that holds them.
    """
    if rubric is not None and is_worksheet_text(read_text(rubric)):
        return load_worksheet(rubric)
    if not _holds_worksheets(download):
        return None
    if rubric is None:
        return load_worksheet()
    if not (beside := expanded(rubric).parent / KIT_PATH).exists():
        raise InputError(
            f"{download} holds worksheets, and {rubric} is for programs. Pass the "
            f"{SETTINGS_FILE} that you handed out, or leave out --rubric for the default one."
        )
    return load_worksheet(beside)


def _holds_worksheets(path: PathLike) -> bool:
    """Whether a download has more worksheets and logs than programs."""
    lead = 0
    with open_uploads(expanded(path), is_grades_folder) as uploads:
        for upload in uploads:
            with suppress(UploadError):
                for file in unpacked([upload], _MOST_UNPACKED_MB):
                    lead += -1 if is_code(file) else _could_be_one(file) and _says_it_is(file)
    return lead > 0


def collect_worksheets(path: PathLike) -> tuple[list[WorksheetSubmission], list[str]]:
    """The submissions, and the paths that belong to no student."""
    submissions = []
    with open_uploads(expanded(path), is_grades_folder) as uploads:
        owned, ignored = by_owner(_in_no_folder(uploads), HAND_IN_FILE)
        for group, handed in owned.items():
            shared = _submission(group[0], handed)
            if shared.hand_in and shared.hand_in.name and _AS_DOWNLOADED.fullmatch(group[0].name):
                group = (Student(" ".join(shared.hand_in.name.split())[:100]),)
            submissions += [replace(shared, student=student, group=group) for student in group]
    if not submissions:
        raise InputError(
            f"{path} holds no worksheets. It should have a {HAND_IN_FILE}, a folder or a zip for "
            "each student."
        )
    return in_order(submissions), ignored


def _in_no_folder(uploads: list[Upload]) -> list[Upload]:
    """A lone folder of worksheets with different names in them is a class, not a student."""
    folders = {upload.parts[:-1] for upload in uploads if upload.name}
    if len(folders) == 1 and folders != {()}:
        names = {tuple(name_words(read.name)) for _, read in _read_all(uploads, [], len(uploads))}
        if len(names - {()}) > 1:
            return [replace(upload, parts=(upload.name,)) for upload in uploads if upload.name]
    return uploads


def _submission(student: Student, handed: Handed) -> WorksheetSubmission:
    blank = WorksheetSubmission(student, late=handed.late, origin=handed.origin)
    errors: list[str] = []
    try:
        for attempt in handed.uploads, *handed.earlier:
            if found := list(_read_all(unpacked(attempt, _MOST_UNPACKED_MB), errors)):
                return _with_latest(blank, found, errors, is_latest=attempt is handed.uploads)
        latest = [file.path for file in unpacked(handed.uploads, _MOST_UNPACKED_MB)]
    except UploadError as error:
        return replace(blank, problem=str(error))
    there = (
        f"There is only {first_few(latest, _MOST_LISTED)}" if latest else "Nothing was handed in"
    )
    missing = f"{there}. Hand in the {HAND_IN_FILE} that the lab's worksheet downloads."
    return replace(blank, problem=errors[0] if errors else missing)


def _with_latest(
    blank: WorksheetSubmission,
    found: Sequence[tuple[Upload, HandIn]],
    errors: Sequence[str],
    *,
    is_latest: bool,
) -> WorksheetSubmission:
    worksheets = [each for each in found if not each[1].is_only_a_log] or found
    # A browser numbers each later download of one name.
    file, hand_in = max(worksheets, key=lambda each: (_numbers_in(each[0].name), each[0].size))
    notes = list(errors[:1])
    if not is_latest:
        notes.append("The latest attempt has no worksheet, so the last one that has was marked.")
    if any(other != hand_in for _, other in worksheets):
        notes.append(f"There are {len(worksheets)} different files, and {file.path} was marked.")
    if hand_in.is_only_a_log:
        notes.append(
            f"{file.name} is only the lab's log, so the tree and the written answers are missing. "
            f"Hand in the {HAND_IN_FILE} that the lab's worksheet downloads."
        )
    return replace(blank, hand_in=hand_in, notes=tuple(notes), guessed=bool(notes))


def _read_all(
    files: Sequence[Upload], errors: list[str], most: int = _MOST_FILES
) -> Iterator[tuple[Upload, HandIn]]:
    """Why a file cannot be read goes into `errors`, if it was meant as the worksheet."""
    for file in list(filter(_could_be_one, files))[:most]:
        try:
            yield file, parse_hand_in(_text(file))
        except InputError as error:
            if file.name.lower().endswith(".json") or _says_it_is(file):
                said = isinstance(error, UploadError)
                errors.append(str(error) if said else f"Cannot read {file.name}. {error}")


def _numbers_in(name: str) -> list[int]:
    return list(map(int, re.findall(r"[0-9]{1,9}", name)))


def _could_be_one(file: Upload) -> bool:
    return bool(_JSON.fullmatch(file.name) or (file.name and "." not in file.name))


def _says_it_is(file: Upload) -> bool:
    with suppress(UploadError):
        return bool(_FORMAT_KEY.search(_text(file)))
    return False


def _text(file: Upload) -> str:
    if file.size > LARGEST:
        raise UploadError(
            f"{file.name} is larger than the limit of {LARGEST // MEGABYTE} MB. Download the "
            "worksheet again, and hand it in unchanged."
        )
    return decode_bytes(file.read())
