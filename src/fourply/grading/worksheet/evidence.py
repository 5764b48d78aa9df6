"""All that is found out by playing one worksheet's weights. No points are involved yet."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

from fourply.analysis.labelled import standard_set
from fourply.grading.worksheet.hand_in import HandIn, WeightsAnswer
from fourply.grading.worksheet.log import LoggedTest, Replayer
from fourply.grading.worksheet.playing import Terms
from fourply.grading.worksheet.settings import TuningSettings
from fourply.heuristics.features import Feature, Patterns
from fourply.heuristics.heuristic import Heuristic
from fourply.support.errors import InputError
from fourply.support.identity import source_digest

# A logged test of this many pairs stands in for the worksheet's own, whatever its seed.
ENOUGH_PAIRS = 100

_MOST_STAND_INS, _MOST_PATTERNS = 3, 8

_Weighed = frozenset[tuple[Feature, float]]


@dataclass(frozen=True)
class Tuned:
    percentage: float
    weights: dict[str, float]
    test: int | None = None  # its number in the log, if that beat the weights handed in
    left_out: tuple[str, ...] = ()  # detectors that are not allowed


@dataclass(frozen=True)
class OwnPattern:
    name: str
    patterns: tuple[str, ...]
    problem: str  # why it is not new
    percentages: tuple[float, float] | None  # with it and without it, as logged


@dataclass(frozen=True)
class Evidence:
    tuned: Tuned | None
    pattern: OwnPattern | None
    weight_sets: int
    games: int
    untrue: tuple[str, ...]
    checked: str  # how much of the log was played again

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def evidence_of(tuning: TuningSettings, hand_in: HandIn) -> Evidence:
    replayer = Replayer()
    log = replayer.replay(hand_in.log)
    tuned = _tuned(_heuristic(hand_in.tuning), log.tests, replayer, tuning)
    used = [*(test.heuristic for test in log.tests), *(h for game in log.games for h in game)]
    drawn = filter(None, (_heuristic(hand_in.pattern), _heuristic(hand_in.tuning), *used[::-1]))
    patterns = islice(
        _patterns(hand_in.pattern.name, list(drawn), log.tests, tuning), _MOST_PATTERNS
    )
    return Evidence(
        tuned,
        max(patterns, key=lambda each: (not each.problem, bool(each.percentages)), default=None),
        len(set(filter(None, map(_weighed, used)))),
        sum(map(bool, log.games)),
        tuple(log.problems),
        f"{log.moves_replayed:,} of {log.moves:,} moves; tests: {log.tests_replayed} whole, "
        f"{log.tests_sampled} in part",
    )


def evidence_key(tuning: TuningSettings, hand_in: HandIn) -> str:
    """Changes whenever the evidence might. Points and the goal do not come into it."""
    claims = hand_in.tuning, hand_in.pattern, hand_in.log
    content = ascii((source_digest(), tuning.detectors, _terms(tuning), claims))
    return hashlib.sha256(content.encode()).hexdigest()


def _terms(tuning: TuningSettings) -> Terms:
    return Terms(tuning.opponent, tuning.depth, tuning.pairs, tuning.seed)


def _heuristic(answer: WeightsAnswer) -> Heuristic | None:
    with suppress(InputError):
        return answer.heuristic.heuristic() if answer.heuristic else None
    return None


def _not_allowed(heuristic: Heuristic, tuning: TuningSettings) -> tuple[str, ...]:
    allowed = {*tuning.detectors, *heuristic.definitions}
    return tuple(name for name in _nonzero(heuristic) if name not in allowed)


def _nonzero(heuristic: Heuristic) -> dict[str, float]:
    return {name: weight for name, weight in heuristic.weights.items() if weight}


def _tuned(
    final: Heuristic | None, tests: Sequence[LoggedTest], replayer: Replayer, tuning: TuningSettings
) -> Tuned | None:
    """The best of the weights handed in, and of the tests that the student saw do better."""
    terms, results = _terms(tuning), []
    fair = [test for test in tests if not _not_allowed(test.heuristic, tuning)]
    if final := final or (fair[-1].heuristic if fair else None):
        left_out = _not_allowed(final, tuning)
        weights = {name: w for name, w in _nonzero(final).items() if name not in left_out}
        tally = replayer.play_test(Heuristic(weights, final.definitions), terms)
        results.append(Tuned(tally.percentage, weights, left_out=left_out))
    stand_ins = (
        test
        for test in fair
        if (test.terms.opponent, test.terms.depth) == (terms.opponent, terms.depth)
        and test.terms.pairs >= min(ENOUGH_PAIRS, terms.pairs)
        and test.tally.percentage > results[0].percentage
    )
    for test in sorted(stand_ins, key=lambda test: -test.tally.percentage)[:_MOST_STAND_INS]:
        percentage = replayer.confirm(test).percentage
        results.append(Tuned(percentage, _nonzero(test.heuristic), test.number))
    return max(results, key=lambda result: result.percentage, default=None)


def _unnamed(feature: Feature) -> Feature:
    return replace(feature, description="") if isinstance(feature, Patterns) else feature


def _weighed(heuristic: Heuristic) -> _Weighed:
    """The same for weights that differ only in order, zeros and the names of patterns."""
    features = heuristic.features
    return frozenset((_unnamed(features[name]), w) for name, w in _nonzero(heuristic).items())


def _patterns(
    chosen: str, drawn: Sequence[Heuristic], tests: Sequence[LoggedTest], tuning: TuningSettings
) -> Iterator[OwnPattern]:
    """Each pattern that the student drew, beginning with the one that they chose."""
    named = {(name, _unnamed(h.features[name])): h for h in drawn for name in h.definitions}
    for (name, feature), heuristic in sorted(named.items(), key=lambda item: item[0][0] != chosen):
        definition = heuristic.definitions[name]
        problem = _why_not_new(Heuristic({name: 1}, {name: definition}), tuning)
        yield OwnPattern(name, tuple(definition["patterns"]), problem, _compared(feature, tests))


def _why_not_new(alone: Heuristic, tuning: TuningSettings) -> str:
    boards = [position.board for position in standard_set()]
    if not any(alone(board, "X", board.to_move) for board in boards):
        return f"It tells the sides apart in none of {len(boards):,} positions from real games."
    for name in tuning.detectors:
        given = Heuristic({name: 1})
        if all(alone(b, "X", b.to_move) == given(b, "X", b.to_move) for b in boards):
            return f"It counts the same as {name}."
    return ""


def _compared(feature: Feature, tests: Sequence[LoggedTest]) -> tuple[float, float] | None:
    """The last two tests that differ in nothing but whether the pattern has a weight."""
    scores = {(test.terms, _weighed(test.heuristic)): test.tally.percentage for test in tests}
    for (terms, weighed), score in reversed(scores.items()):
        others = frozenset(pair for pair in weighed if pair[0] != feature)
        if others != weighed and (terms, others) in scores:
            return score, scores[terms, others]
    return None
