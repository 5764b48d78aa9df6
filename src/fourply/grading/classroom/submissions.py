"""The one file of each student that is graded, or the reason that there is none."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from fourply.grading.classroom.owners import Handed, Student, by_owner
from fourply.grading.classroom.rubric import Rubric
from fourply.grading.classroom.uploads import Upload, UploadError, open_uploads, unzipped
from fourply.players.bundle import Bundle, bundle_of
from fourply.support.errors import InputError
from fourply.support.files import PathLike, decode_bytes, expanded
from fourply.support.text import first_few

MEGABYTE = 10**6
LARGEST_SOURCE = MEGABYTE
_DEEPEST_ZIP = 2
_PYTHON = re.compile(r"(?i).+\.py(\.txt|\.py)?")  # Windows hides the second suffix
_ANSWER = re.compile(r"(?m)^(def\s+)?(eval_fn|create_ab_minimax_player)\s*[(=]")
_MOST_LISTED = 5
_NOTHING = Bundle("", "")


@dataclass(frozen=True)
class Submission:
    student: Student
    bundle: Bundle = _NOTHING  # named as on the student's own machine
    problem: str = ""  # why there is nothing to grade
    notes: tuple[str, ...] = ()  # these cost nothing
    late: bool = False


class Collection(NamedTuple):
    submissions: list[Submission]  # in the order of the students' names
    ignored: list[str]  # the paths that belong to no student


def collect(
    path: PathLike, rubric: Rubric, skip: Callable[[Path], bool] = lambda _: False
) -> Collection:
    """A class's submissions. A fault in one student's files is that submission's `problem`."""
    with open_uploads(expanded(path), skip) as uploads:
        owned, ignored = by_owner(uploads, rubric.file)
        submissions = [
            submission_of(student, handed, rubric)
            for group, handed in owned.items()
            for student in group
        ]
    if not submissions:
        raise InputError(
            f"{path} holds no submissions. It should have a Python file, a folder or a zip for "
            "each student."
        )
    submissions.sort(key=lambda each: (each.student.name.casefold(), each.student))
    return Collection(submissions, ignored)


def submission_of(student: Student, handed: Handed, rubric: Rubric) -> Submission:
    try:
        files = list(_Unpacker(rubric.max_unpacked_mb).files(handed.uploads))
        chosen = _choose(files, rubric.file)
        source = _source(chosen)
    except UploadError as error:
        return Submission(student, problem=str(error), late=handed.late)
    name, notes = chosen.name, []
    if _is_called(chosen, rubric.file):
        name = rubric.file
    elif not handed.named_freely:
        notes.append(f"There is no {rubric.file}, so {chosen.path} was graded in its place.")
    if others := [file for file in files if file is not chosen and _PYTHON.fullmatch(file.name)]:
        listed = first_few([file.path for file in others], _MOST_LISTED)
        notes.append(f"Only {chosen.path} was graded, and it cannot import {listed}.")
    return Submission(student, bundle_of(name, source), notes=tuple(notes), late=handed.late)


class _Unpacker:
    """Opens one student's zips, within one allowance for all of them."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes, self._used = megabytes, 0

    def files(self, uploads: Sequence[Upload], depth: int = 0) -> Iterator[Upload]:
        self._used += sum(upload.size for upload in uploads)
        if self._used > self._megabytes * MEGABYTE:
            raise UploadError(
                f"The submission unpacks to more than the limit of {self._megabytes:,} MB. "
                "Hand in the Python file by itself."
            )
        for upload in uploads:
            if ".." in upload.parts:
                raise UploadError(
                    f"The zip has a path that leaves its folder: {upload.path}. Zip the files "
                    "from inside their folder, or hand in the Python file by itself."
                )
            if upload.name.lower().endswith(".zip") and depth < _DEEPEST_ZIP:
                yield from self.files(unzipped(upload), depth + 1)
            elif upload.name:
                yield upload


def _choose(files: Sequence[Upload], filename: str) -> Upload:
    """The file with the right name, or failing that the only one that could be meant."""
    python = [file for file in files if _PYTHON.fullmatch(file.name)]
    if not python:
        raise UploadError(_no_python(files, filename))
    likely = [file for file in python if _is_called(file, filename)]
    if likely:
        nearest = min(len(file.parts) for file in likely)
        likely = [file for file in likely if len(file.parts) == nearest]
    elif len(python) > 1:
        likely = list(filter(_answers_the_assignment, python))
    likely = likely or python
    if len(likely) > 1 and len(set(map(_source, likely))) > 1:
        listed = first_few([file.path for file in likely], _MOST_LISTED)
        raise UploadError(
            f"More than one file could be the answer: {listed}. Hand in only one, "
            f"called {filename}."
        )
    return likely[0]


def _no_python(files: Sequence[Upload], filename: str) -> str:
    if not files:
        return f"Nothing was handed in. Hand in {filename}."
    has_notebook = any(file.name.lower().endswith(".ipynb") for file in files)
    fix = "Export the notebook as a Python script" if has_notebook else "Save your code as text"
    listed = first_few([file.path for file in files], _MOST_LISTED)
    return f"There is no Python file, only {listed}. {fix}, and call it {filename}."


def _is_called(file: Upload, filename: str) -> bool:
    """Canvas numbers a file that is handed in again, and a browser one that it saves again."""
    stem = re.escape(filename.removesuffix(".py"))
    return bool(re.fullmatch(rf"{stem}( ?\(\d+\))?(-\d+)*\.py", file.name, re.IGNORECASE))


def _answers_the_assignment(file: Upload) -> bool:
    try:
        return bool(_ANSWER.search(decode_bytes(_source(file))))
    except UploadError:
        return False


def _source(file: Upload) -> bytes:
    if file.size > LARGEST_SOURCE:
        raise UploadError(
            f"{file.name} is larger than the limit of {LARGEST_SOURCE // MEGABYTE} MB for a Python "
            "file. Take out any data that it holds."
        )
    return file.read()
