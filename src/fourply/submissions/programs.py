"""Each student's Python program, or the reason that there is none."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from fourply.players.bundle import Bundle, bundle_of, python_of
from fourply.submissions.neighbours import COPY_MARK, neighbours_of
from fourply.submissions.owners import Handed, Origin, Student, by_owner
from fourply.submissions.uploads import MEGABYTE, Upload, UploadError, open_uploads, unpacked
from fourply.support.errors import InputError
from fourply.support.files import PathLike, expanded
from fourply.support.text import first_few

LARGEST_SOURCE = MEGABYTE
_PYTHON = re.compile(r"(?i)(?!__init__\.py).+\.py(\.txt|\.py)?")  # Windows hides the second suffix
_NOTEBOOK = re.compile(r"(?i).+\.ipynb")
_MOST_LISTED = 5
_NOTHING = Bundle("", "")


class Wanted(NamedTuple):
    """What students were told to hand in."""

    file: str
    max_unpacked_mb: int
    defines: tuple[str, ...] = ("eval_fn", "create_ab_minimax_player")  # any marks the answer
    course_files: tuple[str, ...] = ()  # the course's own code, which is never the answer


@dataclass(frozen=True)
class Submission:
    student: Student
    bundle: Bundle = _NOTHING  # named as on the student's own machine
    problem: str = ""  # why there is nothing to grade
    notes: tuple[str, ...] = ()  # these cost nothing
    late: bool = False
    origin: Origin = field(default_factory=Origin)
    guessed: bool = False  # the main file was one of several, or is from an earlier attempt
    group: tuple[Student, ...] = ()  # all who handed it in together


AnySubmission = TypeVar("AnySubmission", bound=Submission)


class Collection(NamedTuple):
    submissions: list[Submission]  # in the order of the students' names
    ignored: list[str]  # the paths that belong to no student


def collect(
    path: PathLike, wanted: Wanted, skip: Callable[[Path], bool] = lambda _: False
) -> Collection:
    """A class's submissions. A fault in one student's files is that submission's `problem`."""
    submissions = []
    with open_uploads(expanded(path), skip) as uploads:
        owned, ignored = by_owner(uploads, wanted.file)
        for group, handed in owned.items():
            shared = submission_of(group[0], handed, wanted)
            submissions += [replace(shared, student=student, group=group) for student in group]
    if not submissions:
        raise InputError(
            f"{path} holds no submissions. It should have a Python file, a folder or a zip for "
            "each student."
        )
    return Collection(in_order(submissions), ignored)


def in_order(submissions: Iterable[AnySubmission]) -> list[AnySubmission]:
    return sorted(submissions, key=lambda each: (each.student.name.casefold(), each.student))


def submission_of(student: Student, handed: Handed, wanted: Wanted) -> Submission:
    blank = Submission(student, late=handed.late, origin=handed.origin)
    try:
        return _with_program(blank, handed, wanted)
    except InputError as error:
        return replace(blank, problem=str(error))


def _with_program(blank: Submission, handed: Handed, wanted: Wanted) -> Submission:
    files, is_latest = _attempt_with_code(handed, wanted)
    main = _choose(files, wanted)
    name, notes, guessed = main.name, [], not is_latest
    if not is_latest:
        notes.append("The latest attempt has no code, so the last one that has some was graded.")
    if _is_called(main, wanted.file):
        name = wanted.file.removesuffix(".py") + ".ipynb" if _is_notebook(main) else wanted.file
    elif not handed.named_freely:
        notes.append(f"There is no {wanted.file}, so {main.path} was graded in its place.")
        guessed |= sum(map(is_code, files)) > 1
    content = _content(main)
    renumbered = handed.origin.system == "canvas"
    beside, left_out = neighbours_of(main, _source(main), files, renumbered=renumbered)
    bundle = bundle_of(name, content, beside)
    return replace(blank, bundle=bundle, notes=(*notes, *left_out), guessed=guessed)


def _attempt_with_code(handed: Handed, wanted: Wanted) -> tuple[list[Upload], bool]:
    """Its files, and whether it is the latest. A report sent afterwards replaces no program."""
    latest = unpacked(handed.uploads, wanted.max_unpacked_mb)
    if any(map(is_code, latest)):
        return latest, True
    for attempt in handed.earlier:
        if any(map(is_code, files := unpacked(attempt, wanted.max_unpacked_mb))):
            return files, False
    if not latest:
        raise UploadError(f"Nothing was handed in. Hand in {wanted.file}.")
    listed = first_few([file.path for file in latest], _MOST_LISTED)
    raise UploadError(
        f"There is no Python file, only {listed}. Save your code as text, and call it "
        f"{wanted.file}."
    )


def _choose(files: Sequence[Upload], wanted: Wanted) -> Upload:
    """The file with the right name, or failing that the only one that could be meant."""
    filename, code = wanted.file, list(filter(is_code, files))
    code = [f for f in code if not any(_is_called(f, name) for name in wanted.course_files)] or code
    likely = [file for file in code if _is_called(file, filename)]
    if likely:
        nearest = min(len(file.parts) for file in likely)
        likely = [file for file in likely if len(file.parts) == nearest]
    elif len(code) > 1:
        likely = _not_imported([file for file in code if _defines(file, wanted.defines)] or code)
    likely = likely or code
    # A notebook gives way to the script that was exported from it.
    scripts = {_stem(file) for file in likely if not _is_notebook(file)}
    likely = [file for file in likely if not (_is_notebook(file) and _stem(file) in scripts)]
    if len(likely) > 1 and len(set(map(_content, likely))) > 1:
        listed = first_few([file.path for file in likely], _MOST_LISTED)
        raise UploadError(
            f"More than one file could be the answer: {listed}. Hand in only one, "
            f"called {filename}."
        )
    return likely[0]


def _not_imported(files: Sequence[Upload]) -> list[Upload]:
    """A file that another of them imports is a helper."""
    sources = [(file, _source(file)) for file in files]

    def is_imported(file: Upload) -> bool:
        line = re.compile(rf"(?mi)^\s*(from|import)\s+([\w.]*\.)?{re.escape(_stem(file))}\b")
        return any(other is not file and line.search(source) for other, source in sources)

    return [file for file in files if not is_imported(file)]


def is_code(file: Upload) -> bool:
    return bool(_PYTHON.fullmatch(file.name)) or _is_notebook(file)


def _is_notebook(file: Upload) -> bool:
    return bool(_NOTEBOOK.fullmatch(file.name))


def _stem(file: Upload) -> str:
    return re.sub(rf"{COPY_MARK}\.(py|ipynb)$", "", file.name.lower())


def _is_called(file: Upload, filename: str) -> bool:
    stem = re.escape(filename.removesuffix(".py"))
    return bool(re.fullmatch(rf"{stem}{COPY_MARK}\.(py|ipynb)", file.name, re.IGNORECASE))


def _defines(file: Upload, names: Sequence[str]) -> bool:
    any_name = "|".join(map(re.escape, names))
    return bool(re.search(rf"(?m)^((def|class)\s+)?({any_name})\s*[(=:]", _source(file)))


def _source(file: Upload) -> str:
    """Its Python, or nothing if it cannot be read."""
    try:
        return python_of(file.name, _content(file))[0]
    except UploadError:
        return ""


def _content(file: Upload) -> bytes:
    # A notebook's pictures make it large, and are dropped.
    if file.size > LARGEST_SOURCE and not _is_notebook(file):
        raise UploadError(
            f"{file.name} is larger than the limit of {LARGEST_SOURCE // MEGABYTE} MB for a Python "
            "file. Take out any data that it holds."
        )
    return file.read()
