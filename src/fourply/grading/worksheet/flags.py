"""What an instructor should know of whose work a worksheet is. None of it costs a point."""

from __future__ import annotations

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from fourply.grading.classroom.grades import Flag
from fourply.grading.worksheet.collecting import WorksheetSubmission
from fourply.grading.worksheet.hand_in import HandIn
from fourply.submissions.owners import Student
from fourply.support.text import first_few, name_words

_MOST_NAMES = 3
_SHORTEST_WORD = 3  # an initial, or "li", is inside too many other names
_NOT_A_PERSON = re.compile(r"(?i).*(group|team|participant|worksheet|fourply|homework|\d).*")


def class_flags(submissions: Sequence[WorksheetSubmission]) -> list[list[Flag]]:
    """For each submission. The members of a group share a file, and that is no copy."""
    sharing: dict[str, list[WorksheetSubmission]] = defaultdict(list)
    digests = [_digest(each.hand_in) if each.hand_in else "" for each in submissions]
    for digest, submission in zip(digests, submissions, strict=True):
        sharing[digest].append(submission)
    students = [each.student for each in submissions]

    def flags(submission: WorksheetSubmission, digest: str) -> Iterator[Flag]:
        if not submission.hand_in:
            return
        if reason := _other_name(submission.hand_in.name, submission, students):
            yield Flag("other-name", reason)
        others = [each for each in sharing[digest] if each.group != submission.group]
        if digest and others:
            is_whole = all(each.hand_in == submission.hand_in for each in others)
            names = first_few([each.student.name for each in others], _MOST_NAMES)
            yield Flag("same-file", f"The same {'file' if is_whole else 'log'} came from {names}.")

    return [list(flags(*each)) for each in zip(submissions, digests, strict=True)]


def _digest(hand_in: HandIn) -> str:
    """Of the log, whose entries bear their times, or with an empty log of the named answers."""
    entries = hand_in.log.get("games"), hand_in.log.get("tests")
    if not (any(entries) or hand_in.name):
        return ""
    content = entries if any(entries) else hand_in.model_dump()
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _other_name(typed: str, submission: WorksheetSubmission, students: Sequence[Student]) -> str:
    """Nicknames, initials, user names and other alphabets are all given the benefit of doubt."""
    words, group = name_words(typed), submission.group
    if not words or any(_is_all_in(words, student) for student in group):
        return ""
    quoted = f"The name on the worksheet is “{' '.join(typed.split())[:100]}”"
    is_near = any(_is_partly_in(words, student) for student in group)
    for other in students:
        if _is_exactly(words, other) and (len(words) > 1 or not is_near):
            return f"{quoted}, which is that of {other.name}."
    if is_near or not all(_has_a_real_name(student, submission) for student in group):
        return ""
    return f"{quoted}." if "".join(words).isascii() == _letters(group[0]).isascii() else ""


def _letters(student: Student) -> str:
    return "".join(name_words(student.name))


def _is_all_in(words: Sequence[str], student: Student) -> bool:
    return all(word in _letters(student) for word in words)


def _is_exactly(words: Sequence[str], student: Student) -> bool:
    """Canvas runs the words together, with the family name first."""
    return _is_all_in(words, student) and len("".join(words)) == len(_letters(student))


def _is_partly_in(words: Sequence[str], student: Student) -> bool:
    letters, known = _letters(student), name_words(f"{student.name} {student.id} {student.email}")
    return any(
        word in known
        or (len(word) > 1 and (letters.startswith(word) or letters.endswith(word)))
        or (len(word) >= _SHORTEST_WORD and word in letters)
        for word in words
    ) or any(len(word) >= _SHORTEST_WORD and word in "".join(words) for word in known)


def _has_a_real_name(student: Student, submission: WorksheetSubmission) -> bool:
    if submission.origin.anonymous or _NOT_A_PERSON.fullmatch(student.name):
        return False
    return submission.origin.system == "canvas" or len(name_words(student.name)) > 1
