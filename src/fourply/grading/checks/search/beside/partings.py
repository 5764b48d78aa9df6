"""The first place where a search does what no correct one would."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from fourply.grading.checks.search.beside.companion import Companion, prefixes
from fourply.grading.checks.search.beside.recording import Recording
from fourply.grading.checks.search.pruning import needless_evaluation, skips_nothing
from fourply.grading.checks.search.symptoms import symptoms
from fourply.grading.findings import Code, Finding


class Kind(StrEnum):
    """The first five are calls that it made."""

    TOO_DEEP = "too-deep"
    TOO_SOON = "too-soon"
    MAX_PLAYER = "max-player"
    PLAYER_UP = "player-up"
    MISSED_CUT = "missed-cut"
    SKIP = "skip"
    CRASH = "crash"
    MOVE = "move"


class Parting(NamedTuple):
    kind: Kind
    agreed: int  # how many calls came before it
    line: str  # the board evaluated, skipped or crashed at, from the root

    @property
    def is_a_call(self) -> bool:
        return self.kind not in (Kind.SKIP, Kind.CRASH, Kind.MOVE)


# The mistakes that a search gets past.
_PASSABLE = {
    Code.WRONG_MAX_PLAYER: Kind.MAX_PLAYER,
    Code.WRONG_PLAYER_UP: Kind.PLAYER_UP,
    Code.EVALUATES_INNER_NODE: Kind.TOO_SOON,
    Code.WEAK_PRUNING: Kind.MISSED_CUT,
}
_SHOWS_AS = {Code.NEGAMAX_LEAVES: Code.WRONG_MAX_PLAYER, Code.NO_PRUNING: Code.WEAK_PRUNING}


def first_parting(
    recording: Recording, allows_inner_nodes: bool, about: Code | None
) -> tuple[Parting | None, Companion]:
    """With `about`, mistakes that belong to other findings are passed over if there is more."""
    found = [
        symptom
        for symptom in symptoms(recording.trial, ())
        if not (allows_inner_nodes and symptom.code is Code.EVALUATES_INNER_NODE)
    ]
    if about:
        found = _bearing_on(_SHOWS_AS.get(about, about), found) or found
    parting = min(_wrong_calls(recording, found), key=lambda it: it.agreed, default=None)
    is_result_wrong = any(not symptom.departure for symptom in found)
    if is_result_wrong and not parting:
        parting = _ending(recording)
    if not parting:
        return None, Companion(recording.trial, recording.lines)
    last = [parting.line] * (parting.kind not in (Kind.MISSED_CUT, Kind.MOVE))
    companion = Companion(recording.trial, recording.lines[: parting.agreed] + last)
    misses_endings = Code.MISSES_GAME_END in (about, *(symptom.code for symptom in found))
    if is_result_wrong:
        parting = _first_skip(recording, companion, parting, misses_endings) or parting
    if misses_endings and (passed := _passed_ending(recording, parting.agreed)):
        return passed, Companion(recording.trial, [*recording.lines[: passed.agreed], passed.line])
    return parting, companion


def _bearing_on(code: Code, found: list[Finding]) -> list[Finding]:
    if code in _PASSABLE:
        return [symptom for symptom in found if symptom.code is code]
    return [symptom for symptom in found if symptom.code not in _PASSABLE]


def _wrong_calls(recording: Recording, found: list[Finding]) -> Iterator[Parting]:
    trial, lines = recording.trial, recording.lines
    departures = [(each.code, each.departure) for each in found if each.departure]
    # The checker looks for missed cut-offs only at some depths, but plain minimax shows at any.
    is_unpruned = not found and not trial.case.primer and skips_nothing(trial)
    if is_unpruned and (needless := needless_evaluation(trial)):
        departures.append((Code.WEAK_PRUNING, needless))
    for code, departure in departures:
        index = departure.number - 1
        if index >= len(lines):
            continue
        if code in _PASSABLE:
            kind = _PASSABLE[code]
        else:
            kind = Kind.TOO_DEEP if len(lines[index]) > trial.case.depth else Kind.TOO_SOON
        yield Parting(kind, index, lines[index])


def _ending(recording: Recording) -> Parting:
    trial, lines = recording.trial, recording.lines
    if trial.answer:
        return Parting(Kind.MOVE, len(lines), str(trial.move) if trial.is_legal else "")
    line = recording.crash_line
    if line is None:
        line = lines[-1][:-1] if lines else ""
    return Parting(Kind.CRASH, len(lines), line[: trial.case.depth])


def _passed_ending(recording: Recording, before: int) -> Parting | None:
    """A finished game that it went past with no call. That shows if it has one order of moves."""
    trial, tree = recording.trial, recording.trial.tree
    tried: dict[str, dict[int, int]] = defaultdict(dict)  # by node: each column's first call
    for index, line in enumerate(recording.lines):
        for end, digit in enumerate(line):
            tried[line[:end]].setdefault(int(digit), index)
    order = list(tried[""])
    if any(list(columns) != [c for c in order if c in columns] for columns in tried.values()):
        return None
    passed = []
    for line, columns in tried.items():
        path = tree.path(line)
        for column, child in tree.children.get(path[-1], {}).items() if path else ():
            if child in tree.endings and child not in trial.seen and column in order:
                later = (columns[c] for c in order[order.index(column) :] if c in columns)
                passed.append(Parting(Kind.SKIP, next(later, before), f"{line}{column}"))
    return min((each for each in passed if each.agreed < before), default=None)


def _first_skip(
    recording: Recording, companion: Companion, end: Parting, misses_endings: bool
) -> Parting | None:
    """The first move left untried although it mattered, by all that had been seen in any line.

    For a search that `misses_endings`, it is the finished game that was needed there, if one was.
    """
    trial, tree = recording.trial, recording.trial.tree
    left_at = {p: index + 1 for index, line in enumerate(recording.lines) for p in prefixes(line)}
    seen_at = dict.fromkeys(recording.known, -1)
    for index, call in enumerate(recording.calls):
        if (node := tree.node_of.get(call.key)) is not None and node not in tree.children:
            seen_at.setdefault(node, index)
    latest = end.agreed - (not trial.answer)  # what it had not finished, it had not left
    bounds_at: dict[int, tuple[list[float], list[float]]] = {}
    for line, visited in companion.nodes.items():
        if visited.children or line in left_at:
            continue
        skipped = next(p for p in prefixes(line) if p and p not in left_at)
        agreed, path = left_at.get(skipped[:-1], 0), tree.path(line)
        assert path
        if agreed > latest or seen_at.get(path[-1], agreed) < agreed:
            continue
        if agreed not in bounds_at:
            seen = [leaf for leaf, index in seen_at.items() if index < agreed]
            bounds_at[agreed] = tree.bounds(trial.values, seen)
        least, most = bounds_at[agreed]
        if max(least[node] for node in path) < min(most[node] for node in path):
            is_missed_ending = misses_endings and path[-1] in tree.endings
            return Parting(Kind.SKIP, agreed, line if is_missed_ending else skipped)
    return None
