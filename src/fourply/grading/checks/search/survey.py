"""How a search does on easy cases, which tells the explanations of a symptom apart."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from fourply.grading.checks.cases import Case, LeafValues
from fourply.grading.checks.search import causes
from fourply.grading.checks.search.allowances import Allowances
from fourply.grading.checks.search.symptoms import needless_work
from fourply.grading.checks.search.trial import Trial, Trials
from fourply.grading.findings import Code, Finding

WHOLE_TREE = Case("", 5, LeafValues.DISTINCT, 0)

_DEPTHS = (1, 2, 3)
_REPEATS = 10  # a wrong explanation fits this many moves once in 7**10


def easy_cases(
    allowances: Allowances, values: LeafValues = LeafValues.DISTINCT
) -> tuple[Case, ...]:
    """Shallow searches of the empty board."""
    depths = [depth for depth in _DEPTHS if allowances.reaches(depth)] or [max(_DEPTHS) + 1]
    return tuple(Case("", depth, values, salt) for depth in depths for salt in range(_REPEATS))


class Survey:
    def __init__(self, trials: Trials, allowances: Allowances) -> None:
        self._trials, self._allowances = trials, allowances

    @cached_property
    def distinct(self) -> list[Trial]:
        return self._series(easy_cases(self._allowances))

    @cached_property
    def trials(self) -> list[Trial]:
        return self.distinct + self._series(easy_cases(self._allowances, LeafValues.TIES))

    @cached_property
    def is_right(self) -> bool:
        """Whether it gets every easy case right, or wrong only by a tie."""
        return all(t.move in t.proven_moves or t.fits_tie for t in self.trials)

    @cached_property
    def answers(self) -> bool:
        """Whether it gets through an ordinary search without an exception."""
        return not any(trial.failure for trial in self.distinct if trial.case.depth > 1)

    @cached_property
    def is_a_search(self) -> bool:
        """Whether it ever compares boards beyond its own move."""
        return self.answers and any(len(t.seen) > 1 for t in self.distinct if t.case.depth > 1)

    @cached_property
    def whole_tree(self) -> Trial:
        return self._run(WHOLE_TREE)

    @cached_property
    def no_pruning(self) -> Finding | None:
        """If it skips no leaf of `WHOLE_TREE`, or a ply less deep: it may prune for one side."""
        depths = filter(self._allowances.reaches, (WHOLE_TREE.depth - 1, WHOLE_TREE.depth))
        trials = (self._run(replace(WHOLE_TREE, depth=depth)) for depth in depths)
        if any(len(trial.seen) < len(trial.tree.leaves) for trial in trials):
            return None
        return next(map(as_no_pruning, needless_work(self.whole_tree)), None)

    @cached_property
    def keeps_a_table(self) -> bool:
        """Whether it has been seen to prove a move with values from another line."""
        trials = (self._run(Case("", 4, LeafValues.DISTINCT, salt)) for salt in range(_REPEATS))
        return any(trial.proven_moves and trial.remembers for trial in trials)

    def _run(self, case: Case) -> Trial:
        return self._trials.run(case, self._allowances)

    def _series(self, cases: tuple[Case, ...]) -> list[Trial]:
        trials: list[Trial] = []
        for case in cases:
            if not (trials and trials[-1].failure and trials[-1].case.depth == case.depth):
                trials.append(self._run(case))
        return trials


def as_no_pruning(symptom: Finding) -> Finding:
    message = "The search never prunes: it evaluates every leaf."
    return replace(symptom, code=Code.NO_PRUNING, message=message, cause=causes.NO_PRUNING)
