"""Telling which mistake lies behind a symptom, by how the search does on a survey of easy cases."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from fourply.grading.checks import causes
from fourply.grading.checks.cases import Case, Values
from fourply.grading.checks.departures import early_exit
from fourply.grading.checks.tree import ROOT
from fourply.grading.checks.trial import Trial
from fourply.grading.findings import Code, Finding

_ABOUT_THE_MOVE = (Code.WRONG_MOVE, Code.ILLEGAL_MOVE, Code.NO_MOVE_WHEN_LOST)
_DEPTHS = (1, 2, 3)
_REPEATS = 10  # a wrong explanation fits this many moves once in 7**10


class Survey:
    def __init__(self, run: Callable[[Case], Trial]) -> None:
        self._run = run

    def named(self, symptom: Finding, trial: Trial) -> Finding:
        if symptom.code is Code.WEAK_PRUNING and self._skips_nothing():
            message = "The search never prunes: it evaluates every leaf."
            return replace(symptom, code=Code.NO_PRUNING, message=message, cause=causes.NO_PRUNING)
        if symptom.code not in _ABOUT_THE_MOVE or trial.failure:
            return symptom
        if all(t.move is not None and t.move + 1 in t.best_moves for t in self._by_depth[1]):
            message = "The search counts columns from 0."
            return replace(
                symptom,
                code=Code.ZERO_BASED_MOVE,
                message=message,
                cause=causes.ZERO_BASED,
                happened=f"it returned {trial.answer}",
            )
        if any(all(map(_fits_negation, trials)) for trials in self._by_depth.values()):
            message = "The search plays as if eval_fn's values had the opposite sign."
            return replace(symptom, code=Code.NEGATES_VALUE, message=message, cause=causes.NEGATES)
        if any(t.answer and not t.is_legal and t.values[ROOT] > 0 for t in self._trials):
            return replace(
                symptom,
                code=Code.ILLEGAL_MOVE,
                message="The search returns something that is not a legal move.",
                cause=causes.NOT_A_COLUMN,
            )
        if symptom.code is not Code.WRONG_MOVE:
            return symptom
        if fits_tie(trial) and self._errs_only_by_ties():
            message = "The search takes a bound for a tie, and so chooses a worse move."
            return replace(symptom, code=Code.TIE_FROM_BOUND, message=message, cause=causes.TIE)
        departure = None if trial.proven_moves or trial.case.primer else early_exit(trial)
        return replace(symptom, cause=self._likely_cause(trial), departure=departure)

    @cached_property
    def _by_depth(self) -> dict[int, list[Trial]]:
        return {depth: self._series(depth, Values.DISTINCT) for depth in _DEPTHS}

    @cached_property
    def _trials(self) -> list[Trial]:
        distinct = [trial for trials in self._by_depth.values() for trial in trials]
        return distinct + self._series(2, Values.TIES) + self._series(3, Values.TIES)

    def _series(self, depth: int, values: Values) -> list[Trial]:
        trials = [self._run(Case("", depth, values, 0))]
        while len(trials) < _REPEATS and not trials[-1].failure:
            trials.append(self._run(Case("", depth, values, len(trials))))
        return trials

    def _skips_nothing(self) -> bool:
        """At an odd and an even depth, as a search may prune for only one of the sides."""
        trials = (self._run(Case("", depth, Values.DISTINCT, 0)) for depth in (4, 5))
        return all(len(trial.seen) == len(trial.tree.leaves) for trial in trials)

    def _errs_only_by_ties(self) -> bool:
        errors = [trial for trial in self._trials if trial.move not in trial.best_moves]
        return bool(errors) and all(map(fits_tie, errors))

    def _likely_cause(self, trial: Trial) -> str:
        wrong = [t for t in self._trials if t.move not in t.proven_moves]
        if any(t.case.depth == 1 for t in wrong):
            return causes.ROOT_CHOICE
        if not wrong:
            if special := causes.PRIMED.get(trial.case.primer) or causes.SCALE.get(
                trial.case.values
            ):
                return special
            if len(trial.tree.children[ROOT]) < 7 and trial.case.depth <= max(_DEPTHS) - 1:
                return causes.FULL_COLUMN_OR_ENDING
            return causes.ONLY_WHEN_DEEP if trial.case.depth > max(_DEPTHS) else causes.ENDING_VALUE
        return causes.WRONG_MOVE if trial.proven_moves else causes.OVER_PRUNING


def fits_tie(trial: Trial) -> bool:
    """Whether it had proved a best move, and then chose one that it searched later."""
    order = list(dict.fromkeys(trial.line_of(call)[:1] for call in reversed(trial.calls)))
    if trial.case.depth == 1 or str(trial.move) not in order:
        return False
    return any(str(best) in order[order.index(str(trial.move)) :] for best in trial.proven_moves)


def _fits_negation(trial: Trial) -> bool:
    negated = trial.tree.backed_up([-value for value in trial.values])
    return trial.move in trial.tree.best_moves(negated)
