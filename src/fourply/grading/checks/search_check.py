"""Judging a search from outside: by its calls to `eval_fn`, and by its move."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from fourply.grading.checks.cases import Case
from fourply.grading.checks.naming import Survey, fits_tie
from fourply.grading.checks.shrinking import shrunk
from fourply.grading.checks.submission import Submission
from fourply.grading.checks.symptoms import PRUNING_DEPTH, symptoms
from fourply.grading.checks.trial import Trial
from fourply.grading.findings import Code, Finding

# Mistakes that can be allowed for, so that others still show. After any other, the rest is echo.
_SEPARABLE = {
    Code.WRONG_PLAYER_UP,
    Code.EVALUATES_INNER_NODE,
    Code.ZERO_BASED_MOVE,
    Code.TIE_FROM_BOUND,
    Code.NO_PRUNING,
    Code.WEAK_PRUNING,
}


def check_search(
    submission: Submission, cases: Iterable[Case], allow_inner_nodes: bool, *, shrinks: bool
) -> list[Finding]:
    examiner = _Examiner(submission, allow_inner_nodes)
    findings = []
    for case in cases:
        trial = examiner.run(case)
        while symptom := examiner.symptom(trial):
            example, symptom = examiner.smallest(trial, symptom) if shrinks else (trial, symptom)
            finding = Survey(examiner.run).named(symptom, example)
            if finding.code in examiner.allowed:
                finding = symptom  # allowing for that mistake did not explain this
            findings.append(finding)
            if finding.code not in _SEPARABLE or not example.answer or not example.seen:
                return findings
            examiner.allowed.add(finding.code)
            trial = examiner.run(case)
    return findings


class _Examiner:
    def __init__(self, submission: Submission, allow_inner_nodes: bool) -> None:
        self._submission = submission
        self.allowed = {Code.EVALUATES_INNER_NODE} if allow_inner_nodes else set()

    def run(self, case: Case) -> Trial:
        trial = self._submission.search(case)
        if Code.ZERO_BASED_MOVE in self.allowed and trial.move is not None:
            return replace(trial, move=trial.move + 1)
        return trial

    def symptom(self, trial: Trial) -> Finding | None:
        return next((s for s in symptoms(trial) if not self._is_allowed(s, trial)), None)

    def smallest(self, trial: Trial, symptom: Finding) -> tuple[Trial, Finding]:
        """A small trial with the same symptom, and if possible a move that is really worse."""
        found = {trial.case: (trial, symptom)}

        def fails(case: Case) -> bool:
            if symptom.code is Code.WEAK_PRUNING and case.depth < PRUNING_DEPTH:
                return False
            other = self.run(case)
            shown = self.symptom(other)
            if not shown or shown.code is not symptom.code or _kind(other) != _kind(trial):
                return False
            found[case] = other, shown
            return shown.code is not Code.WRONG_MOVE or other.move not in other.best_moves

        if symptom.code is Code.TIMEOUT or (trial.failure and trial.failure.lost_worker):
            return trial, symptom  # each try would cost a worker, and perhaps the whole time limit
        case = trial.case
        if symptom.code is Code.WRONG_MOVE and trial.move in trial.best_moves:
            reshuffled = (replace(case, salt=salt) for salt in range(40))
            case = next(filter(fails, reshuffled), case)
        return found[shrunk(case, fails)]

    def _is_allowed(self, symptom: Finding, trial: Trial) -> bool:
        if symptom.code is Code.WRONG_MOVE:
            return Code.TIE_FROM_BOUND in self.allowed and fits_tie(trial)
        if symptom.code is Code.WEAK_PRUNING and Code.NO_PRUNING in self.allowed:
            return True
        return symptom.code in self.allowed and symptom.code is not Code.ZERO_BASED_MOVE


def _kind(trial: Trial) -> str | None:
    return trial.failure.kind if trial.failure else None
