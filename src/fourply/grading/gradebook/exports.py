"""What each system's gradebook looks like, and which of its columns takes the marks."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from fourply.grading.gradebook.sheet import DELIMITERS, Row, Sheet
from fourply.submissions.systems import System
from fourply.support.errors import InputError
from fourply.support.files import PathLike, read_bytes

_MOST_TITLE_ROWS = 5
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_SPOILED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_CANVAS_COLUMN = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)", re.DOTALL)
_BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.+?) *\[Total Pts: (?P<points>[\d.,]+) Score\] *\|(?P<id>\d+)"
)
_BRIGHTSPACE_COLUMN = re.compile(
    r"(?P<title>.+) Points Grade <Numeric MaxPoints:(?P<points>[\d.,]+).*"
)
_PARTICIPANT = re.compile(r"[^\W\d]\D*(?P<id>\d+)")  # "Participant 51", "Teilnehmer/in51"
_IN_BRACKETS = re.compile(r"[(\uff08](.+)[)\uff09]$")
_NO = {"no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "ei", "ez", "нет", "否"}
_NOT_YET_MARKED = {"", "-", "needs grading", "in progress"}


class Column(NamedTuple):
    place: int
    heading: str
    points: str  # as the file spells them
    names: tuple[str, ...] = ()  # what else `--column` may call it


class Person(NamedTuple):
    row: Row
    name: str
    id: str  # the one that this system puts in the names of downloaded files
    other_ids: tuple[str, ...] = ()  # a login, an email address, a student number
    mark: str = ""  # what the column holds already
    locked: str = ""  # why the system would take no mark
    groups: tuple[str, ...] = ()  # any cell that may name their group
    is_test_student: bool = False


@dataclass(frozen=True)
class Gradebook:
    path: PathLike
    system: System
    sheet: Sheet
    heading_row: Row
    column: Column
    people: list[Person]

    @property
    def points(self) -> float:
        return number_in(self.column.points) or 0


_Choose = Callable[[Sequence[Column]], Column]
_Reading = tuple[Column, list[Person]] | None  # None if the file is not that system's


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def read_gradebook(path: PathLike, *, column: str | None, title: str) -> Gradebook:
    """The marks go in `column`, or else the one called `title`, or else the only one."""

    def choose(columns: Sequence[Column]) -> Column:
        return _chosen(path, columns, column, title)

    sheets = sheets_of(path)
    for top, sheet, system in product(range(_MOST_TITLE_ROWS), sheets, _READERS):
        rows = sheet.rows[top:]
        if len(rows) > 1 and (reading := _READERS[system](rows[0], rows[1:], choose)):
            return _checked(Gradebook(path, system, sheet, rows[0], *reading))
    raise InputError(
        f"{path} is not a gradebook that Fourply knows, or it has no students. Export Canvas's "
        "gradebook, Moodle's grading worksheet, or Blackboard's or Brightspace's grades as CSV, "
        "and leave its headings, columns and rows as they are."
    )


def sheets_of(path: PathLike) -> list[Sheet]:
    content = read_bytes(path)
    if content.startswith(_WORKBOOKS):
        raise InputError(f"{path} is a workbook or a zip. Name the CSV file that you exported.")
    try:
        return [Sheet(content, delimiter) for delimiter in DELIMITERS]
    except UnicodeError:
        raise InputError(f"{path} ends in the middle of a character. Export it again.") from None


def _checked(book: Gradebook) -> Gradebook:
    if book.sheet.broken_row:
        raise InputError(
            f"{book.path}, row {book.sheet.broken_row}: a quotation mark is not closed. Export "
            "the file again."
        )
    width = len(book.heading_row.cells)
    for person in book.people:
        place = f"{book.path}, row {person.row.number}"
        if _SPOILED_NUMBER.fullmatch(person.id):
            raise InputError(
                f"{place}: a spreadsheet has turned the ID into {person.id}, and its digits are "
                "lost. Export the file again, and do not save it from a spreadsheet."
            )
        if any(person.row.texts[width:]):
            raise InputError(f"{place} has more cells than there are headings. Export it again.")
    if not book.points:
        raise InputError(
            f'{book.path}: "{book.column.heading}" is not marked out of one number of points. Give '
            f"the assignment points, not a scale, in {book.system.capitalize()}, and export it "
            "again."
        )
    return book


def _chosen(path: PathLike, columns: Sequence[Column], asked: str | None, title: str) -> Column:
    if not columns:
        raise InputError(
            f"{path} has no assignment's column. Create and publish the assignment, and export "
            "the gradebook again."
        )
    wanted = (title if asked is None else asked).strip().casefold()
    named = [c for c in columns if wanted in map(str.casefold, (c.heading, *c.names))]
    possible = named or (columns if asked is None else [])
    if len(possible) == 1:
        return possible[0]
    listed = "".join(f"\n  {column.heading}" for column in named or columns)
    raise InputError(
        f'{path} has {"more than one" if named else "no"} column called "{asked or title}". '
        f"Choose one of these with --column:{listed}"
    )


def _under(headings: Row, row: Row, *names: str) -> tuple[str, ...]:
    """The row's cells under whichever of these headings there are."""
    texts = headings.texts
    return tuple(row.text(texts.index(name)) for name in names if name in texts)


def _canvas(headings: Row, rows: Sequence[Row], choose: _Choose) -> _Reading:
    texts = headings.texts
    if texts[:2] != ["Student", "ID"] and texts[:3] != ["LastName", "FirstName", "ID"]:
        return None
    if "Section" not in texts:
        return None
    id_at = texts.index("ID")
    points = next((row for row in rows if "Points Possible" in row.text(0)), None)
    if points is None:
        return None
    column = choose(
        [
            Column(at, text, points.text(at), (found["title"], found["id"]))
            for at, text in enumerate(texts)
            # A total's heading may end in a year, as "Final Score (2026)" does.
            if (found := _CANVAS_COLUMN.fullmatch(text)) and not points.text(at).startswith("(")
        ]
    )

    def person(row: Row) -> Person:
        name, mark = ", ".join(row.texts[:id_at]), row.text(column.place)
        locks = {
            "EX": "Canvas has them as excused",
            "N/A": "Canvas shows N/A: it is not assigned to them, or is still anonymous",
        }
        return Person(
            row,
            name,
            row.text(id_at).removesuffix(".0"),
            _under(headings, row, "SIS User ID", "SIS Login ID", "Integration ID"),
            mark,
            locks.get(mark.upper(), ""),
            is_test_student=name in ("Student, Test", "Test Student"),
        )

    # The row that says how marks are posted has no name.
    return column, [
        person(row) for row in rows if row is not points and any(row.texts[: id_at + 1])
    ]


def _moodle(headings: Row, rows: Sequence[Row], choose: _Choose) -> _Reading:
    """Its headings are in the instructor's language, but their order is always the same."""
    texts = headings.texts
    numbers = {row: found["id"] for row in rows if (found := _PARTICIPANT.fullmatch(row.text(0)))}
    in_brackets = {found[1].casefold() for text in texts if (found := _IN_BRACKETS.search(text))}
    if not (numbers and in_brackets and any(texts[3:])) or _PARTICIPANT.fullmatch(texts[0]):
        return None

    def maximum(at: int) -> str:
        """It follows the grade, and is the same for everyone."""
        first, *others = {row.text(at + 1) for row in numbers}
        return "" if others else first

    columns = [Column(at, text, maximum(at)) for at, text in enumerate(texts)][2:]
    # "Last modified (grade)", which Moodle insists on, names the column of grades.
    named = [column for column in columns if column.heading.casefold() in in_brackets]
    column = choose(named or columns)
    grade_at = column.place

    def person(row: Row, number: str) -> Person:
        details = tuple(row.texts[2:grade_at])
        # "Grade can be changed" follows the maximum, or the marking workflow's state.
        is_locked = any(row.text(grade_at + step).casefold() in _NO for step in (2, 3))
        return Person(
            row,
            row.text(1) if details else row.text(0),  # anonymous marking leaves out the name
            number,
            details,
            row.text(grade_at),
            "Moodle has locked the grade" if is_locked else "",
            groups=details,
        )

    return column, [person(row, number) for row, number in numbers.items()]


def _blackboard(headings: Row, rows: Sequence[Row], choose: _Choose) -> _Reading:
    columns = _columns_like(_BLACKBOARD_COLUMN, headings)
    if "Username" not in headings.texts or not columns:
        return None
    column = choose(columns)
    return column, [_named_person(headings, row, column, "Student ID") for row in rows]


def _brightspace(headings: Row, rows: Sequence[Row], choose: _Choose) -> _Reading:
    if "End-of-Line Indicator" not in headings.texts:
        return None
    column = choose(_columns_like(_BRIGHTSPACE_COLUMN, headings))
    return column, [_named_person(headings, row, column, "OrgDefinedId", "Email") for row in rows]


def _columns_like(pattern: re.Pattern[str], headings: Row) -> list[Column]:
    return [
        Column(at, text, found["points"], (found["title"], found.groupdict().get("id", text)))
        for at, text in enumerate(headings.texts)
        if (found := pattern.fullmatch(text))
    ]


def _named_person(headings: Row, row: Row, column: Column, *id_headings: str) -> Person:
    ids = [text.removeprefix("#") for text in _under(headings, row, "Username", *id_headings)]
    name = " ".join(_under(headings, row, "First Name", "Last Name"))
    main_id, mark = next(iter(ids), ""), row.text(column.place)
    mark = "" if mark.casefold().partition("(")[0].strip() in _NOT_YET_MARKED else mark
    return Person(row, name or main_id, main_id, tuple(ids), mark)


_READERS: dict[System, Callable[[Row, Sequence[Row], _Choose], _Reading]] = {
    "canvas": _canvas,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
    "moodle": _moodle,
}
