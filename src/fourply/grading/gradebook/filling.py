"""A copy of the instructor's gradebook with the marks in it, and what they should know of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

from fourply.grading.gradebook.exports import Gradebook, Person, number_in
from fourply.grading.gradebook.matching import Author, matches
from fourply.grading.gradebook.sheet import Row
from fourply.render.words import count_text
from fourply.support.errors import InputError
from fourply.support.text import first_few

NO_MARK = "no-mark"  # the kind of remark on an author who has no total

_MOST_NAMES = 3


class Remark(NamedTuple):
    """Why one author's row was not simply filled."""

    author: int  # an index
    kind: str
    reason: str


@dataclass(frozen=True)
class Filled:
    name: str  # of the file
    book: Gradebook
    content: bytes
    count: int  # of the marks written
    remarks: list[Remark]
    absent: list[Person]  # they have no mark, and nothing of theirs was found
    notes: list[str]


class Filling:
    """Making one refuses a gradebook that does not fit, so make it before the marks."""

    def __init__(
        self, book: Gradebook, authors: Sequence[Author], *, replace: bool = False
    ) -> None:
        _refuse_other_systems(book, authors)
        self._book, self._replace = book, replace
        self._matches = matches(book, authors)
        self._refuse_if_nothing_fits(authors)
        suffix = PurePath(book.path).suffix.lower()
        self.name = f"gradebook{suffix if suffix in ('.xls', '.txt') else '.csv'}"

    def filled(self, totals: Sequence[float | None], out_of: float) -> Filled:
        """There is a total for each author. None leaves the cell as it is."""
        book, remarks = self._book, []
        cells: dict[Row, str] = {}
        for author, (match, total) in enumerate(zip(self._matches, totals, strict=True)):
            if match.problem:
                remarks.append(Remark(author, "no-row", f"{match.problem} Enter the mark by hand."))
            for person in match.people:
                mark = None if total is None else self._mark_text(total, out_of)
                is_written, kind, reason = self._decide(person, mark)
                if mark and is_written:
                    cells[person.row] = mark
                if reason:
                    remarks.append(
                        Remark(author, kind, f"Gradebook row {person.row.number} {reason}.")
                    )
        content = book.sheet.with_cells(book.column.place, cells)
        notes = list(self._notes(out_of))
        return Filled(self.name, book, content, len(cells), remarks, self._absent(), notes)

    def _decide(self, person: Person, mark: str | None) -> tuple[bool, str, str]:
        """Whether to write the mark, and any remark's kind and reason."""
        before = number_in(person.mark)
        if mark is None:
            return False, NO_MARK, f"keeps its {person.mark}" if person.mark else "is left blank"
        if person.mark and before == number_in(mark):
            return False, "", ""
        if person.locked:
            return False, "locked", f"did not get {mark}, because {person.locked}"
        if not person.mark:
            return True, "", ""
        if self._replace and before is not None:
            return True, "replaced", f"had {person.mark}, and now has {mark}"
        advice = "" if before is None else ". Pass --replace-marks to change it"
        return False, "kept", f"keeps its {person.mark}, and did not get {mark}{advice}"

    def _mark_text(self, total: float, out_of: float) -> str:
        text = f"{total * self._book.points / out_of if out_of else 0:.2f}"
        return text.replace(".", ",") if "," in self._book.column.points else text

    def _absent(self) -> list[Person]:
        found = {person.row.number for match in self._matches for person in match.people}
        return [
            person
            for person in self._book.people
            if not (person.row.number in found or person.mark or person.is_test_student)
        ]

    def _notes(self, out_of: float) -> Iterator[str]:
        book, system = self._book, self._book.system.capitalize()
        if book.points != out_of:
            yield f"The column is out of {book.points:g}, so totals out of {out_of:g} were scaled."
        if by_name := sum(match.is_by_name and bool(match.people) for match in self._matches):
            yield f"{count_text(by_name, 'student')} matched by full name, for want of an ID."
        if book.system in ("blackboard", "brightspace"):
            yield f"Fourply has not been checked against {system} itself. Look over the import."
            return
        if book.heading_row != book.sheet.rows[0]:
            yield f"{system} needs the headings first. Delete the rows above them."
        delimiters = ",;" if book.system == "canvas" else ","
        if not book.sheet.is_utf_8 or book.sheet.delimiter not in delimiters:
            yield (
                f"{system} expects UTF-8 with commas, and your file was saved another way. "
                + (
                    "Save the copy as CSV UTF-8."
                    if book.system == "canvas"
                    else "Tell its form so."
                )
            )
        if book.system == "moodle":
            yield "Upload the worksheet before the feedback, or Moodle skips it as out of date."

    def _refuse_if_nothing_fits(self, authors: Sequence[Author]) -> None:
        book = self._book
        people = [person for match in self._matches for person in match.people]
        if not people:
            theirs = first_few([f"{s.name} {s.id}".strip() for s, _ in authors], _MOST_NAMES)
            rows = first_few([f"{p.name} {p.id}".strip() for p in book.people], _MOST_NAMES)
            raise InputError(
                f"No submission has a row of its own in {book.path}. Is it this class's, for this "
                f"assignment?\n  Submissions: {theirs}\n  Rows: {rows}"
            )
        if all(person.locked for person in book.people):
            raise InputError(
                f'{book.path} can take no marks in "{book.column.heading}". For '
                f"{people[0].name}, {people[0].locked}. Change that, and export it again."
            )


def _refuse_other_systems(book: Gradebook, authors: Sequence[Author]) -> None:
    systems = {origin.system for _, origin in authors} - {"", "gradescope"}
    if systems and book.system not in systems:
        raise InputError(
            f"{book.path} is from {book.system.capitalize()}, and the submissions are from "
            f"{min(systems).capitalize()}. Export both from the same assignment."
        )
    if any(origin.anonymous and origin.system == "canvas" for _, origin in authors):
        raise InputError(
            "These submissions are anonymous, and no gradebook holds their IDs. Leave out "
            "--gradebook: Canvas takes the feedback zip as it is. To import the marks, turn off "
            "anonymous grading, and download the submissions and the gradebook again."
        )
