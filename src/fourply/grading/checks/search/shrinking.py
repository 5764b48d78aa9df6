"""Looking for the smallest case that still shows a mistake."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from fourply.grading.checks.cases import Case

_MOST_TRIES = 150
_SALTS = 3  # the values change with the tree, so one shuffle of them may hide the mistake


def shrunk(case: Case, fails: Callable[[Case], bool]) -> Case:
    """The case with as few plies, and then as few stones, as were found to fail."""
    tried: set[Case] = set()
    while True:
        for smaller in _smaller(case):
            if len(tried) >= _MOST_TRIES:
                return case
            if smaller not in tried and smaller.is_playable:
                tried.add(smaller)
                if fails(smaller):
                    case = smaller
                    break
        else:
            return case


def _smaller(case: Case) -> Iterator[Case]:
    moves, ends = case.moves, range(len(case.moves))
    shapes = [
        *((start, depth) for depth in range(1, case.depth) for start in ("", moves)),
        *((moves[:end], case.depth) for end in ends if end < 2 or end >= len(moves) - 2),
        *((moves[:at] + moves[at + gap :], case.depth) for gap in (6, 2, 1) for at in ends),
    ]
    for start, depth in shapes:
        if case.primer != "earlier" or len(start) >= 2:
            for step in range(_SALTS):
                yield replace(case, moves=start, depth=depth, salt=case.salt + step)
