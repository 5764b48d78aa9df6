"""Whose row is whose. A mark in the wrong row is worse than none, so nothing doubtful matches."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from fourply.grading.gradebook.exports import Gradebook, Person
from fourply.submissions.owners import Origin, Student
from fourply.support.text import first_few, name_words

_MOST_ROWS = 5


class Author(NamedTuple):
    """Whoever handed something in, as the download names them."""

    student: Student
    origin: Origin


class RowMatch(NamedTuple):
    people: tuple[Person, ...] = ()  # more than one for a group
    problem: str = ""  # why there are none
    is_by_name: bool = False


def matches(book: Gradebook, authors: Sequence[Author]) -> list[RowMatch]:
    roll = _Roll(book)
    found = [roll.match(*author) for author in authors]
    claims = Counter(person.row.number for match in found for person in match.people)

    def unless_shared(match: RowMatch) -> RowMatch:
        for person in match.people:
            if claims[person.row.number] > 1:
                return RowMatch(problem=f"More than one submission fits row {person.row.number}.")
        return match

    return list(map(unless_shared, found))


class _Roll:
    def __init__(self, book: Gradebook) -> None:
        self._system = book.system
        self._by_id: dict[str, list[Person]] = defaultdict(list)
        self._by_other_id: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Person]] = defaultdict(list)
        self._by_group: dict[str, list[Person]] = defaultdict(list)
        for person in book.people:
            self._by_id[person.id.casefold()].append(person)
            self._by_name[tuple(sorted(name_words(person.name)))].append(person)
            for other_id in set(map(_id_key, person.other_ids)) - {""}:
                self._by_other_id[other_id].append(person)
            for group in set(map(_letters, person.groups)) - {""}:
                self._by_group[group].append(person)

    def match(self, student: Student, origin: Origin) -> RowMatch:
        # The number in Brightspace's downloads is in none of its gradebooks.
        if origin.system == self._system != "brightspace":
            return self._match_by_id(student)
        ids = (student.email,) if origin.system == "brightspace" else (student.id, student.email)
        for text in *ids, student.name:
            if people := self._by_other_id.get(_id_key(text)):
                return _only(people)
        people = self._by_name.get(tuple(sorted(name_words(student.name))), [])
        return _only(people if name_words(student.name) else [])._replace(is_by_name=True)

    def _match_by_id(self, student: Student) -> RowMatch:
        people = self._by_id.get(student.id.casefold(), []) if student.id else []
        if self._system != "moodle":
            return _only(people)
        # A group's folder has the group's number, which may be some student's number too.
        agreeing = [person for person in people if _could_be(student, person)]
        members = self._by_group.get(_letters(student.name))
        if members and not (agreeing and _letters(student.name) == _letters(agreeing[0].name)):
            return RowMatch(tuple(members))
        if people and not agreeing:
            return RowMatch(
                problem=f"Row {people[0].row.number} has that number, but another name."
            )
        return _only(agreeing)


def _only(people: Sequence[Person]) -> RowMatch:
    if len(people) == 1:
        return RowMatch(tuple(people))
    if not people:
        return RowMatch(problem="The gradebook has no row for them.")
    rows = first_few([str(person.row.number) for person in people], _MOST_ROWS)
    return RowMatch(problem=f"More than one row could be theirs: {rows}.")


def _could_be(student: Student, person: Person) -> bool:
    is_unnamed = _letters(student.name) + student.id == _letters(person.row.text(0))
    return is_unnamed or not set(name_words(student.name)).isdisjoint(name_words(person.name))


def _id_key(text: str) -> str:
    """A spreadsheet drops the zeros at the start of a student number."""
    return text.lstrip("0") if text.isdecimal() else text.casefold()


def _letters(name: str) -> str:
    return "".join(name_words(name))
