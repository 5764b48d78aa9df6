"""Judging a search from outside: by its calls to `eval_fn`, and by its move.

No mistake ends the check if it can be allowed for. What one leaves unjudged is either under its
price already (see classroom/deductions.py), or listed in its finding as `unshown`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from fourply.grading.checks.cases import Case
from fourply.grading.checks.running.runner import Runner
from fourply.grading.checks.search.allowances import Allowances
from fourply.grading.checks.search.habits import Habits
from fourply.grading.checks.search.naming import habit_finding, named
from fourply.grading.checks.search.plan import plan, table_cases, without_endings
from fourply.grading.checks.search.shrinking import shrunk
from fourply.grading.checks.search.survey import Survey
from fourply.grading.checks.search.symptoms import PRUNING_DEPTHS, symptoms
from fourply.grading.checks.search.trial import Trial, Trials
from fourply.grading.conventions import Conventions
from fourply.grading.findings import Code, Finding

# These show in the calls of eval_fn, whatever becomes of the values.
_IN_THE_CALLS = (Code.DEPTH_OFF_BY_ONE, Code.WRONG_MAX_PLAYER, Code.EVALUATES_INNER_NODE)
# After one of these, its moves say nothing more.
_SPOIL_MOVES = {Code.WRONG_MOVE, Code.ILLEGAL_MOVE}
# After one of these, there is no search of its own to judge.
_FINAL = {
    Code.CRASH,
    Code.TIMEOUT,
    Code.IGNORES_EVAL_FN,
    Code.USES_LIBRARY_SEARCH,
    Code.MISSING_FUNCTION,
}
_RESHUFFLES = 40
_SHALLOW, _TRANSPOSING_DEPTH = 3, 7


def check_search(
    runner: Runner, seed: int, only: Case | None, conventions: Conventions
) -> list[Finding]:
    trials = Trials(runner)
    examination = _Examination(trials, conventions, shrinks=only is None)
    if only is None:
        return examination.findings(examination.planned(seed))
    findings = examination.findings([only])
    if findings and not findings[-1].evidence and findings[-1].code is not Code.TIMEOUT:
        printed = trials.printed_during(only)
        findings[-1] = replace(findings[-1], evidence=printed and f"It printed:\n{printed}")
    return findings


class _Examination:
    def __init__(self, trials: Trials, conventions: Conventions, shrinks: bool) -> None:
        self._trials, self._conventions, self._shrinks = trials, conventions, shrinks
        self._allowances = Allowances(own_wins=conventions.own_win_values)
        self._survey: Survey | None = None  # a correct search never needs one
        self._first_symptom: Finding | None = None
        self._found: dict[Code, Finding] = {}
        self._allowed: set[Code] = set()  # those found, and those that the course permits
        self._depths_judged: set[int] = set()
        self._remembers = self._is_over = False
        if conventions.allow_inner_nodes:
            self._allowed.add(Code.EVALUATES_INNER_NODE)
        if conventions.negamax_leaves:
            self._allowed.add(Code.NEGAMAX_LEAVES)

    def planned(self, seed: int) -> Iterator[Case]:
        """The cases that can still tell something, given what has been found by then."""
        for cases in (plan, table_cases):
            for case in cases(seed):
                if case.primer and case.depth not in self._depths_judged:
                    continue  # its calls could not be told from the primer's
                if self._allowed & _SPOIL_MOVES:
                    yield from [case] * (case.depth <= _SHALLOW)
                else:
                    yield without_endings(case) if Code.MISSES_GAME_END in self._allowed else case
            if not self._remembers:
                return

    def findings(self, cases: Iterable[Case]) -> list[Finding]:
        for case in cases:
            self._judge(case)
            if self._is_over:
                return list(self._found.values())
        if self._survey and self._shrinks:
            self._account_for_the_rest(self._survey)
        if self._first_symptom and not self._found and not self._allowances.for_mover:
            return [self._first_symptom]  # it did not happen again, but it did happen
        return list(self._found.values())

    def _judge(self, case: Case) -> None:
        trial = self._run(case)
        if self._survey is None:
            if not (symptom := self._symptom(trial)):
                return self._note_judged(trial)
            if _is_final(symptom, trial):
                return self._record(self._smallest(trial, self._symptom)[1], is_last=True)
            self._first_symptom = symptom
            habits = Habits(self._trials, self._allowances, self._conventions.negamax_leaves)
            self._allowances = habits.allowances()
            self._survey = Survey(self._trials, self._allowances)
            trial = self._run(case)
        for code, others in self._allowances.without_each().items():
            if code not in self._allowed:
                self._name_habit(code, others, case)
        while not self._is_over and self._symptom(trial):
            self._name_symptom(trial, self._survey)
        return self._note_judged(trial)

    def _run(self, case: Case) -> Trial:
        return self._trials.run(case, self._allowances)

    def _note_judged(self, trial: Trial) -> None:
        depth = trial.case.depth
        if depth not in self._depths_judged and not trial.tree.endings and trial.reach == depth:
            self._depths_judged.add(depth)
        self._remembers = self._remembers or (depth >= _TRANSPOSING_DEPTH and trial.remembers)

    def _name_habit(self, code: Code, others: Allowances, case: Case) -> None:
        """Name it once a case goes wrong for want of this one allowance."""

        def shown(trial: Trial) -> Finding | None:
            if code in (Code.DEPTH_OFF_BY_ONE, Code.NEGAMAX_LEAVES):
                sign = Code.WRONG_MAX_PLAYER if code is Code.NEGAMAX_LEAVES else code
                return next((s for s in symptoms(trial, self._allowed) if s.code is sign), None)
            symptom = self._symptom(trial, of_the_move=True)
            if symptom and not self._symptom(self._run(trial.case), of_the_move=True):
                return symptom
            return None

        if shown(trial := self._trials.run(case, others)):
            example, symptom = self._smallest(trial, shown)
            self._record(habit_finding(code, symptom, example, self._allowances))

    def _name_symptom(self, trial: Trial, survey: Survey) -> None:
        example, symptom = self._smallest(trial, self._symptom)
        finding = symptom if _is_final(symptom, example) else named(symptom, example, survey)
        if finding.code in _FINAL:
            self._record(finding, is_last=True)
        elif finding.code in (*_SPOIL_MOVES, Code.ZERO_BASED_MOVE) and not survey.is_a_search:
            unshown = (*_IN_THE_CALLS, *[Code.WRONG_MOVE] * (finding.code not in _SPOIL_MOVES))
            self._record(replace(finding, unshown=unshown), is_last=True)
        elif finding.code in self._allowed:  # allowing for it was not enough
            self._record(replace(symptom, code=Code.WRONG_MOVE), Code.WRONG_MOVE in self._allowed)
        else:
            self._record(finding)

    def _record(self, finding: Finding, is_last: bool = False) -> None:
        unshown = tuple(code for code in finding.unshown if code not in self._allowed)
        self._found.setdefault(finding.code, replace(finding, unshown=unshown))
        self._allowed.add(finding.code)
        self._is_over = is_last
        if finding.code is Code.NO_PRUNING:
            self._allowed.add(Code.WEAK_PRUNING)

    def _account_for_the_rest(self, survey: Survey) -> None:
        if self._allowed & _SPOIL_MOVES and (unpruned := survey.no_pruning):
            self._record(unpruned)
        if miscount := self._found.get(Code.DEPTH_OFF_BY_ONE):
            unshown: tuple[Code, ...] = ()
            if not self._depths_judged - {1}:
                unshown = (Code.WRONG_MOVE, *_IN_THE_CALLS[1:])
            elif self._depths_judged.isdisjoint(PRUNING_DEPTHS):
                unshown = () if self._allowed & _SPOIL_MOVES else (Code.NO_PRUNING,)
            self._found[miscount.code] = replace(miscount, unshown=unshown)

    def _symptom(self, trial: Trial, of_the_move: bool = False) -> Finding | None:
        """The first that the mistakes already named do not account for."""
        if not trial.allowances.reaches(trial.case.depth):
            return None
        allowed = self._allowed
        is_spoilt = bool(allowed & _SPOIL_MOVES) or (
            Code.MISSES_GAME_END in allowed and bool(trial.tree.endings)
        )
        for symptom in symptoms(trial, allowed):
            code = symptom.code
            if code is Code.DEPTH_OFF_BY_ONE and (code in allowed or of_the_move):
                return None  # it searched some other tree
            if code in allowed:
                continue
            if code in (*_IN_THE_CALLS, Code.WRONG_PLAYER_UP, Code.WEAK_PRUNING) and of_the_move:
                continue
            if code in _IN_THE_CALLS or _is_final(symptom, trial):
                return symptom
            if code is Code.CRASH and not (self._survey and self._survey.answers):
                return symptom
            is_tie = code is Code.WRONG_MOVE and Code.TIE_FROM_BOUND in allowed and trial.fits_tie
            if not (is_spoilt or is_tie):
                return symptom
        return None

    def _smallest(
        self, trial: Trial, shown: Callable[[Trial], Finding | None]
    ) -> tuple[Trial, Finding]:
        """A small trial with the same symptom, and if possible with a move that is really worse."""
        symptom = shown(trial)
        assert symptom
        # With a lost worker, each try would cost another, and perhaps the whole time limit.
        if not self._shrinks or symptom.code is Code.TIMEOUT or _lost_worker(trial):
            return trial, symptom
        failed, code = {trial.case: (trial, symptom)}, symptom.code

        def fails(case: Case) -> bool:
            if code is Code.WEAK_PRUNING and case.depth not in PRUNING_DEPTHS:
                return False
            other = self._trials.run(case, trial.allowances)
            again = shown(other)
            if not again or again.code is not code or _error(other) != _error(trial):
                return False
            failed[case] = other, again
            return code is not Code.WRONG_MOVE or other.move not in other.best_moves

        case = trial.case
        if code is Code.WRONG_MOVE and trial.move in trial.best_moves:
            case = next(filter(fails, (replace(case, salt=s) for s in range(_RESHUFFLES))), case)
        return failed[shrunk(case, fails)]


def _is_final(symptom: Finding, trial: Trial) -> bool:
    """An exception is not, as it may be confined to a kind of position."""
    return _lost_worker(trial) if symptom.code is Code.CRASH else symptom.code in _FINAL


def _lost_worker(trial: Trial) -> bool:
    return bool(trial.failure and trial.failure.lost_worker)


def _error(trial: Trial) -> str | None:
    return trial.failure.kind if trial.failure else None
