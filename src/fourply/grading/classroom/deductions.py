"""What a part's mistakes cost together, so that one more mistake never makes it less.

Prices add up. But some mistakes hide others: once a search chooses wrong moves, nobody can tell
whether it also mishandles ties. So the mistakes that one can hide never cost more, all together,
than it does. And a check that could not be made at all is charged as if it had failed.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from fourply.grading.findings import Code, Finding, Part


class _Ceiling(NamedTuple):
    """Each of `hiders` can hide the others, those in `hidden`, and all under earlier ceilings."""

    hiders: Collection[Code]
    hidden: Collection[Code]
    price: Callable[[Iterable[float]], float] = min  # the ceiling, from the prices of `hiders`


_NOTHING_RUNS = Code.CRASH, Code.TIMEOUT, Code.LOAD_ERROR, Code.MISSING_FUNCTION
_CEILINGS = {
    Part.SEARCH: (
        _Ceiling([Code.FINITE_INFINITY], [Code.NO_MOVE_WHEN_LOST]),
        _Ceiling(
            [Code.WRONG_MOVE, Code.ILLEGAL_MOVE],
            [
                Code.WRONG_PLAYER_UP,
                Code.NEGATES_VALUE,
                Code.SWAPPED_MAX_MIN,
                Code.MISSES_GAME_END,
                Code.NO_PRUNING,
                Code.WEAK_PRUNING,
                Code.TIE_FROM_BOUND,
                Code.ZERO_BASED_MOVE,
            ],
        ),
        _Ceiling(_NOTHING_RUNS, list(Code)),
    ),
    Part.EVALUATION: (
        # An evaluation that fails on won boards is charged for these two, and that is enough.
        _Ceiling(
            [Code.WRONG_SIGN, Code.WIN_NOT_DOMINANT],
            [Code.NO_VALUE_ON_SOME_BOARDS, Code.IGNORES_MAX_PLAYER, Code.NOT_REFLEXIVE],
            price=sum,
        ),
        _Ceiling(_NOTHING_RUNS, list(Code)),
    ),
}


class Deduction(NamedTuple):
    percentage: float
    reason: str


def deduction(part: Part, findings: Sequence[Finding], prices: Mapping[Code, float]) -> Deduction:
    found = {finding.code: prices[finding.code] for finding in findings}
    unshown = {c: prices[c] for finding in findings for c in finding.unshown if c not in found}
    if not found:
        return Deduction(0, "It passed every check.")
    sentences = [", ".join(f"{code} costs {price:g}%" for code, price in found.items()) + "."]
    if unshown:
        listed = ", ".join(f"{code} ({price:g}%)" for code, price in unshown.items())
        sentences.append(f"These could not be ruled out, so they count too: {listed}.")
    charged, total = found | unshown, 0.0
    covered: set[Code] = set()
    for hiders, hidden, price_of in _CEILINGS[part]:
        added = {*hiders, *hidden}.intersection(prices) - covered
        covered |= added
        total += sum(charged.get(code, 0) for code in added)
        ceiling = price_of(prices[code] for code in hiders)
        if any(prices[code] > ceiling for code in covered.difference(hiders)):
            continue  # the rubric wants this one cheap, which no ceiling can make fair
        under = [code for code in charged if code in covered]
        most = max([ceiling, *(prices[code] for code in under)])
        if total > most:
            total = most
            if most < 100:
                sentences.append(f"Together, {' and '.join(under)} cost no more than {most:g}%.")
    return Deduction(min(total, 100), " ".join(sentences))
