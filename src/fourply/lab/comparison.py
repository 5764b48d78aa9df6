"""One test of weights against another, opening by opening and position by position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from fourply.analysis.accuracy import Guess
from fourply.analysis.labelled import standard_set
from fourply.arena.match import Match
from fourply.arena.statistics.paired import change_shown_by
from fourply.lab.schemas.tune import Comparison, Difference, FinishedTrial, Outcomes


def outcomes_of(match: Match, answers: Sequence[Guess]) -> Outcomes:
    kept = sum(answer.keeps_outcome << index for index, answer in enumerate(answers))
    return Outcomes(pairs="".join(map(str, match.pair_points)), positions=f"{kept:x}")


def compared(before: FinishedTrial, after: FinishedTrial) -> Comparison:
    if before.outcomes is None or after.outcomes is None:
        return Comparison(why_not="An earlier Fourply did not keep the result of each game.")
    if before.opponent != after.opponent:
        return Comparison(why_not="The opponents differ.")
    if before.depth != after.depth:
        return Comparison(why_not=f"The depth was {before.depth}, and is now {after.depth}.")
    old, new = before.outcomes, after.outcomes
    if (before.seed, len(old.pairs)) != (after.seed, len(new.pairs)):
        return Comparison(why_not="The openings differ.")
    by_opening = [int(now) - int(was) for was, now in zip(old.pairs, new.pairs, strict=True)]
    by_position = [now - was for was, now in zip(_kept(old), _kept(new), strict=True)]
    # A player that misreads one position of a game tends to misread the next: they count as one.
    by_game: Counter[int] = Counter()
    for position, difference in zip(standard_set(), by_position, strict=True):
        by_game[position.game] += difference
    return Comparison(
        match=_difference(by_opening, by_opening),
        accuracy=_difference(by_position, list(by_game.values())),
    )


def _kept(outcomes: Outcomes) -> list[int]:
    bits = int(outcomes.positions, 16)
    return [bits >> index & 1 for index in range(len(standard_set()))]


def _difference(each: list[int], independent: list[int]) -> Difference:
    return Difference(
        verdict=change_shown_by(independent),
        better_in=sum(difference > 0 for difference in each),
        worse_in=sum(difference < 0 for difference in each),
    )
