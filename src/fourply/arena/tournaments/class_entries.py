"""The entries of a class's download: one for each student or group, read as `grade` reads them."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from fourply.arena.tournaments.entrant import Entrant
from fourply.players.bundle import Bundle
from fourply.players.spec import PlayerSpec
from fourply.players.wrapping import with_own_search
from fourply.search.limits import Limits
from fourply.submissions.owners import Student
from fourply.submissions.programs import Submission, Wanted, collect
from fourply.support.errors import InputError
from fourply.support.text import first_few

_log = logging.getLogger(__name__)

_DEPTH = 4
_MOST_LISTED = 5


@dataclass(frozen=True)
class Assignment:
    """How to find each student's program, and how it plays."""

    wanted: Wanted
    search: Limits = field(default_factory=Limits)
    own_search: bool = False
    playable: Callable[[Bundle], Bundle] = lambda bundle: bundle  # puts any adapter in front
    skip: Callable[[Path], bool] = lambda _: False  # picks the folders that are no student's

    def __post_init__(self) -> None:
        if self.own_search and (self.search.nodes or self.search.seconds):
            raise InputError("A student's own search takes only a depth. Limit it with --depth.")

    def entries(self, download: str) -> list[Entrant]:
        submissions, ignored = collect(download, self.wanted, self.skip)
        if ignored:
            _log.warning("These are no student's: %s.", first_few(ignored, _MOST_LISTED))
        return [self._entry(each) for each in {each.group: each for each in submissions}.values()]

    def _entry(self, submission: Submission) -> Entrant:
        name = " & ".join(map(_name, submission.group))
        if submission.problem:
            return Entrant(name, None, submission.problem)
        return Entrant(name, replace(self._spec(self.playable(submission.bundle)), name=name))

    def _spec(self, bundle: Bundle) -> PlayerSpec:
        if self.own_search:
            return PlayerSpec.of(with_own_search(bundle, self.search.depth or _DEPTH), Limits())
        if not re.search(r"\beval_fn\b", bundle.source):
            return PlayerSpec.of(bundle, Limits())
        # With a limit, a spec plays by its eval_fn, whatever else it defines.
        return PlayerSpec.of(bundle, Limits(_DEPTH) if self.search == Limits() else self.search)


def _name(student: Student) -> str:
    """It has the ID from the start, so that a namesake's late entry renames nobody."""
    mark = student.id or student.email
    is_plain = not mark or student.name in (mark, f"anon_{mark}")
    return student.name if is_plain else f"{student.name} ({mark})"
