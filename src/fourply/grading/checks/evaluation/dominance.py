"""Whether an `eval_fn` values a win above everything else, and a loss below."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from fourply.grading.checks.evaluation import causes
from fourply.grading.checks.evaluation.extremes import Extremes
from fourply.grading.checks.evaluation.valuations import Asker, Valuation, close, mistake, pairs_in
from fourply.grading.findings import Code, Finding

# Not the class's seed, so that a win value near the limit gets the same verdict each time.
SEED = "extremes"


class Dominance(NamedTuple):
    finding: Finding | None
    has_wide_margin: bool


def judge_dominance(asker: Asker, valuations: list[Valuation], *, by_size: bool) -> Dominance:
    wins, losses = Extremes(1, by_size=by_size), Extremes(-1, by_size=by_size)
    pairs = pairs_in(valuations)
    # Where the losses only mirror the wins, one search does for both.
    mirrored = 2 * len(pairs) == len(valuations) and all(close(x.value, -o.value) for x, o in pairs)
    searches = [wins] if mirrored else [wins, losses]
    for extremes in searches:
        extremes.add(valuations)
        extremes.climb(asker, Random(SEED))
    found = [pair for extremes in searches if (pair := extremes.outranked())]
    judged = [extremes for extremes in searches if extremes.has_wins]
    # A win that is right and a loss of quite another size is the lack of reflexivity over again.
    uneven = all(_differ_widely(x.value, o.value) for x, o in pairs if x.board.winner)
    if not found or (uneven and len(found) < len(judged) and any(x.board.winner for x, _ in pairs)):
        return Dominance(None, bool(judged) and all(each.has_wide_margin for each in judged))
    return Dominance(_finding(*found[0], by_size=by_size), False)


def rerun_dominance(valuations: list[Valuation], *, by_size: bool) -> Finding | None:
    """On these boards alone."""
    for sign in (1, -1):
        extremes = Extremes(sign, by_size=by_size)
        extremes.add(valuations)
        if pair := extremes.outranked():
            return _finding(*pair, by_size=by_size)
    return None


def _finding(won: Valuation, rival: Valuation, *, by_size: bool) -> Finding:
    if by_size:
        message = "Even with the signs put right, a win would not outweigh every other board."
        value = "the value further from 0"
    elif won.board.winner is won.side:
        message = "eval_fn does not value a win above every board that is not won."
        value = "the larger value"
    else:
        message = "eval_fn does not value a loss below every board that is not lost."
        value = "the smaller value"
    expected = f"{value} for {won.moves}, which {won.board.winner} has won"
    return mistake(Code.WIN_NOT_DOMINANT, message, causes.WIN_NOT_DOMINANT, expected, won, rival)


def _differ_widely(one: float, other: float) -> bool:
    return max(abs(one), abs(other)) > 2 * min(abs(one), abs(other))
