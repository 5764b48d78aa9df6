"""Measuring the mistakes that a search makes everywhere, on easy cases.

Each is measured in a way that those after it cannot disturb, and with allowance for those before.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from fourply.grading.checks.cases import DEEPEST, Case, LeafValues
from fourply.grading.checks.positions import COLUMNS
from fourply.grading.checks.search.allowances import BELOW_ANY_WIN, Allowances, Numbering, Span
from fourply.grading.checks.search.survey import easy_cases
from fourply.grading.checks.search.trial import Trial, Trials
from fourply.grading.checks.search.values import VAST

_RULER = Case("", 4, LeafValues.DISTINCT, 0)
_SMALL = 52  # leaves room for the 49 values of depth 2 on either side of 0
_LIMITS = (90_000, 900)  # just inside the round numbers that people write
_SCALE_CASES = (
    *(Case("", depth, LeafValues.DISTINCT, salt) for depth in (1, 2) for salt in range(2)),
    *(Case("", depth, LeafValues.TIES, salt) for depth in (3, 4) for salt in range(2)),
)
_SIGNS = (False, False), (True, True), (False, True), (True, False)


class _WorkerLostError(Exception):
    """Each further try might cost the whole time limit."""


class Habits:
    def __init__(self, trials: Trials, known: Allowances, negamax_is_allowed: bool) -> None:
        self._trials, self._known, self._negamax_is_allowed = trials, known, negamax_is_allowed

    def allowances(self) -> Allowances:
        with suppress(_WorkerLostError):
            self._known = replace(self._known, cutoffs=self._cutoffs())
            if not self._known.own_wins:
                self._known = replace(self._known, span=self._span())
            self._known = self._way_of_choosing()
            if self._known.numbering is Numbering.FROM_ZERO:
                self._known = replace(self._known, numbering=self._numbering())
        return self._known

    def _run(self, case: Case, allowances: Allowances) -> Trial:
        trial = self._trials.run(case, allowances)
        if trial.failure and trial.failure.lost_worker:
            raise _WorkerLostError
        return trial

    def _cutoffs(self) -> tuple[int | None, ...]:
        """Which `depth_cutoff` makes it look how far."""
        asking: dict[int, int] = {}
        for cutoff in range(1, 2 * _RULER.depth + 1):
            if (reach := self._reach(cutoff)) is not None:
                asking.setdefault(reach, cutoff)
            if cutoff >= _RULER.depth and (reach is None or reach >= _RULER.depth):
                break
        asking = {reach: cutoff for reach, cutoff in asking.items() if 0 < reach <= _RULER.depth}
        errors = {reach - cutoff for reach, cutoff in asking.items() if reach > 1}
        if errors <= {0}:
            return ()
        if min(errors) > 0 and 1 not in asking and self._reach(0) == 1:
            asking[1] = 0
        if len(asking) > 1:  # or else it ignores depth_cutoff
            steps = (asking[d + 2] - asking[d] for d in (2, 1) if {d, d + 2} <= asking.keys())
            step = next(steps, 2)
            for depth in range(3, DEEPEST + 1):
                if depth - 2 in asking:
                    asking.setdefault(depth, asking[depth - 2] + step)
        return tuple(asking.get(depth) for depth in range(1, DEEPEST + 1))

    def _reach(self, cutoff: int) -> int | None:
        trial = self._run(_RULER, replace(self._known, cutoffs=(cutoff,) * _RULER.depth))
        return None if trial.failure else trial.reach

    def _span(self) -> Span | None:
        """A search only compares values, so their size should change nothing that it does."""

        def tried(cases: tuple[Case, ...], span: Span) -> Iterator[Trial]:
            reachable = (case for case in cases if self._known.reaches(case.depth))
            return (self._run(case, replace(self._known, span=span)) for case in reachable)

        def conduct(span: Span) -> list[object]:
            return [(t.move, t.calls, bool(t.answer)) for t in tried(_SCALE_CASES, span)]

        usual = conduct((2, _SMALL))
        if conduct((-_SMALL, -2)) != usual:  # so it starts from 0, or near it
            for span in (BELOW_ANY_WIN, (2, _SMALL), (-_SMALL, -2)):
                if all(t.move in t.proven_moves for t in tried(easy_cases(self._known), span)):
                    return span
            return None
        for limit in (VAST, *_LIMITS):
            if usual == conduct((-limit, -limit // 2)) == conduct((limit // 2, limit)):
                return None if limit == VAST else (-limit, limit)
        return -_SMALL, _SMALL

    def _way_of_choosing(self) -> Allowances:
        """The plainest account of its signs, turns and columns that explains every easy case."""
        known = self._known
        trials = [self._run(case, known) for case in easy_cases(known)]
        calls = [call for trial in trials for call in trial.calls]
        for_mover = {call.max_player for call in calls} != {"X"} and all(
            call.max_player == call.mover for call in calls
        )
        numberings = Numbering.FROM_ONE, Numbering.FROM_ZERO
        for ties, swapped, numbering, negated in product(
            (False, True), (False, True), numberings, _SIGNS
        ):
            account = replace(
                known, for_mover=for_mover, negated=negated, swapped=swapped, numbering=numbering
            )
            if all(_explains(account, trial, ties) for trial in trials):
                if for_mover and negated[0] != negated[1] and not self._negamax_is_allowed:
                    # It does not negate every other ply, so this is no negamax.
                    return replace(account, for_mover=False, negated=(negated[0], not negated[1]))
                return account
        moves = {trial.move for trial in trials}
        if {0} < moves <= set(range(len(COLUMNS))):
            known = replace(known, numbering=Numbering.FROM_ZERO)
        return replace(known, for_mover=for_mover and self._negamax_is_allowed)

    def _numbering(self) -> Numbering:
        """With the first column full, an index is 2 less than its column."""
        as_index = replace(self._known, numbering=Numbering.INDEX)
        depth = easy_cases(as_index)[0].depth
        cases = (Case("111111", depth, LeafValues.DISTINCT, salt) for salt in range(4))
        trials = (self._run(case, as_index) for case in cases)
        is_index = all(trial.move in trial.proven_moves or trial.fits_tie for trial in trials)
        return Numbering.INDEX if is_index else Numbering.FROM_ZERO


def _explains(account: Allowances, trial: Trial, ties: bool) -> bool:
    """Whether the trial was right, for a search that reads values and turns in this way."""
    tree = trial.tree.with_turns_swapped() if account.swapped else trial.tree
    values = list(trial.values)
    for leaf, value in zip(tree.leaves, account.leaf_values(tree, values), strict=True):
        values[leaf] = value
    move = account.column(trial.move, tree.board.legal_moves)
    read = replace(trial, tree=tree, values=tree.backed_up(values), move=move)
    return move in read.proven_moves or (ties and read.fits_tie)
