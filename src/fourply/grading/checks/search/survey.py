"""Telling which mistake lies behind a symptom, by how the search does on a survey of easy cases."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from fourply.grading.checks.cases import Case, LeafValues
from fourply.grading.checks.search import causes
from fourply.grading.checks.search.departures import early_exit
from fourply.grading.checks.search.symptoms import needless_work
from fourply.grading.checks.search.tree import ROOT
from fourply.grading.checks.search.trial import Trial, Trials
from fourply.grading.findings import Code, Finding

WHOLE_TREE = Case("", 5, LeafValues.DISTINCT, 0)

_ABOUT_THE_MOVE = (Code.WRONG_MOVE, Code.ILLEGAL_MOVE, Code.NO_MOVE_WHEN_LOST)
_DEPTHS = (1, 2, 3)
_REPEATS = 10  # a wrong explanation fits this many moves once in 7**10


class Survey:
    def __init__(self, trials: Trials) -> None:
        self._run = trials.run

    def named(self, symptom: Finding, trial: Trial) -> Finding:
        if symptom.code is Code.WEAK_PRUNING and self._unpruned(depth_error=0):
            return _as_no_pruning(symptom)
        if symptom.code is Code.DEPTH_OFF_BY_ONE:
            return self._no_lookahead() or symptom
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
        if all(map(_fits_two_max_plies, self._by_depth[2])):
            message = "The search lets MAX choose the opponent's reply."
            return replace(symptom, message=message, cause=causes.OUT_OF_TURN)
        departure = None if trial.proven_moves or trial.case.primer else early_exit(trial)
        return replace(symptom, cause=self._likely_cause(trial), departure=departure)

    def no_pruning_behind(self, mistake: Finding) -> Finding | None:
        """Plain minimax must not earn more for having a lesser mistake that ends the check."""
        for depth_error in (1, -1) if mistake.code is Code.DEPTH_OFF_BY_ONE else (0,):
            if trial := self._unpruned(depth_error):
                return next(map(_as_no_pruning, needless_work(trial)), None)
        return None

    @cached_property
    def _by_depth(self) -> dict[int, list[Trial]]:
        return {depth: self._series(depth, LeafValues.DISTINCT) for depth in _DEPTHS}

    @cached_property
    def _trials(self) -> list[Trial]:
        distinct = [trial for trials in self._by_depth.values() for trial in trials]
        return distinct + self._series(2, LeafValues.TIES) + self._series(3, LeafValues.TIES)

    def _series(self, depth: int, values: LeafValues) -> list[Trial]:
        trials = [self._run(Case("", depth, values, 0))]
        while len(trials) < _REPEATS and not trials[-1].failure:
            trials.append(self._run(Case("", depth, values, len(trials))))
        return trials

    def _unpruned(self, depth_error: int) -> Trial | None:
        """The trial of `WHOLE_TREE`, if it skips no leaf there or a ply less deep: a search may
        prune for only one of the sides."""
        for case in (replace(WHOLE_TREE, depth=WHOLE_TREE.depth - 1), WHOLE_TREE):
            trial = self._run(case, depth_cutoff=case.depth - depth_error)
            if len(trial.seen) < len(trial.tree.leaves):
                return None
        return trial

    def _no_lookahead(self) -> Finding | None:
        """A search that stays within one ply whatever its depth has more wrong than a count."""
        trial = self._run(WHOLE_TREE)
        reached = max((len(trial.line_of(call)) for call in trial.calls), default=None)
        if not trial.answer or reached not in (0, 1):
            return None
        return trial.finding(
            Code.WRONG_MOVE,
            "The search never looks at the opponent's replies, whatever depth_cutoff is.",
            causes.NO_LOOKAHEAD if reached else causes.ONLY_THE_ROOT,
            expected=f"evaluations {WHOLE_TREE.depth} plies ahead",
            happened=f"none further than {trial.calls[-1]}",
        )

    def _errs_only_by_ties(self) -> bool:
        errors = [trial for trial in self._trials if trial.move not in trial.best_moves]
        return bool(errors) and all(map(fits_tie, errors))

    def _likely_cause(self, trial: Trial) -> str:
        wrong = [t for t in self._trials if t.move not in t.proven_moves]
        if shallow := [t for t in wrong if t.case.depth == 1]:
            tried = {t.line_of(call) for t in self._by_depth[1] for call in t.calls}
            untried = [c for c in shallow[0].tree.children[ROOT] if str(c) not in tried]
            if len(untried) == 1:
                return causes.SKIPPED_COLUMN.format(column=untried[0])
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


def _as_no_pruning(symptom: Finding) -> Finding:
    message = "The search never prunes: it evaluates every leaf."
    return replace(symptom, code=Code.NO_PRUNING, message=message, cause=causes.NO_PRUNING)


def _fits_two_max_plies(trial: Trial) -> bool:
    children = trial.tree.children
    highest = {
        column: max(trial.values[leaf] for leaf in children[child].values())
        for column, child in children[ROOT].items()
    }
    return trial.move in [column for column in highest if highest[column] == max(highest.values())]


def _fits_negation(trial: Trial) -> bool:
    negated = trial.tree.backed_up([-value for value in trial.values])
    return trial.move in trial.tree.best_moves(negated)
