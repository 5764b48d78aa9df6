"""Judging a search from outside: by its calls to `eval_fn`, and by its move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from fourply.grading.checks.cases import Case
from fourply.grading.checks.running.runner import Runner
from fourply.grading.checks.search import causes
from fourply.grading.checks.search.plan import plan, table_cases
from fourply.grading.checks.search.shrinking import shrunk
from fourply.grading.checks.search.survey import WHOLE_TREE, Survey, fits_tie
from fourply.grading.checks.search.symptoms import PRUNING_DEPTHS, symptoms
from fourply.grading.checks.search.trial import Trial, Trials
from fourply.grading.conventions import Conventions
from fourply.grading.findings import Code, Finding

# Mistakes that can be allowed for, so that others still show. Any other may cause the rest.
_SEPARABLE = {
    Code.WRONG_PLAYER_UP,
    Code.EVALUATES_INNER_NODE,
    Code.TIE_FROM_BOUND,
    Code.NO_PRUNING,
    Code.WEAK_PRUNING,
}
# Mistakes that end the check, and yet cannot be why a search never prunes.
_APART_FROM_PRUNING = {
    Code.WRONG_MAX_PLAYER,
    Code.NEGATES_VALUE,
    Code.DEPTH_OFF_BY_ONE,
    Code.MISSES_GAME_END,
    Code.NO_MOVE_WHEN_LOST,
    Code.ZERO_BASED_MOVE,
}
_RESHUFFLES = 40
_TRANSPOSING_DEPTH = 7


def check_search(
    runner: Runner, seed: int, only: Case | None, conventions: Conventions
) -> list[Finding]:
    trials = Trials(runner)
    survey = Survey(trials)
    allowed = {Code.EVALUATES_INNER_NODE} if conventions.allow_inner_nodes else set()
    findings = _mistakes(trials, survey, seed, only, allowed)
    if not findings:
        return []
    last = findings[-1]
    if last.cause == causes.OUT_OF_TURN:  # a procedure called out of turn names the wrong side too
        findings = [finding for finding in findings if finding.code is not Code.WRONG_PLAYER_UP]
    if only and not last.evidence and last.code is not Code.TIMEOUT:
        printed = trials.printed_during(only)
        findings[-1] = replace(last, evidence=printed and f"It printed:\n{printed}")
    judged = any(finding.code is Code.NO_PRUNING for finding in findings)
    if last.code in _APART_FROM_PRUNING and not judged and only in (None, WHOLE_TREE):
        findings += filter(None, [survey.no_pruning_behind(last)])
    return findings


def _mistakes(
    trials: Trials, survey: Survey, seed: int, only: Case | None, allowed: set[Code]
) -> list[Finding]:
    """In the order of the cases, up to the first that cannot be allowed for."""
    findings = []
    for trial in [trials.run(only)] if only else _planned(trials, seed):
        while symptom := _symptom(trial, allowed):
            example = trial if only else _smallest(trials, trial, symptom, allowed)
            finding = survey.named(_symptom(example, allowed) or symptom, example)
            findings.append(finding)
            if finding.code not in _SEPARABLE or finding.code in allowed or not example.seen:
                return findings
            allowed.add(finding.code)
            if finding.code is Code.NO_PRUNING:
                allowed.add(Code.WEAK_PRUNING)
    return findings


def _planned(trials: Trials, seed: int) -> Iterator[Trial]:
    remembers = False
    for case in plan(seed):
        yield (trial := trials.run(case))
        remembers = remembers or (case.depth >= _TRANSPOSING_DEPTH and trial.remembers)
    if remembers:
        yield from map(trials.run, table_cases(seed))


def _symptom(trial: Trial, allowed: set[Code]) -> Finding | None:
    for symptom in symptoms(trial, allowed):
        explained = Code.TIE_FROM_BOUND in allowed and symptom.code is Code.WRONG_MOVE
        if symptom.code not in allowed and not (explained and fits_tie(trial)):
            return symptom
    return None


def _smallest(trials: Trials, trial: Trial, symptom: Finding, allowed: set[Code]) -> Trial:
    """A small trial with the same symptom, and if possible with a move that is really worse."""
    if symptom.code is Code.TIMEOUT or (trial.failure and trial.failure.lost_worker):
        return trial  # each try would cost a worker, and perhaps the whole time limit
    failed, alike = {trial.case: trial}, {symptom.code}
    if symptom.code is Code.NO_MOVE_WHEN_LOST:
        alike.add(Code.ILLEGAL_MOVE)  # then being lost had nothing to do with it

    def fails(case: Case) -> bool:
        if symptom.code is Code.WEAK_PRUNING and case.depth not in PRUNING_DEPTHS:
            return False
        other = trials.run(case)
        shown = _symptom(other, allowed)
        if not shown or shown.code not in alike or _error(other) != _error(trial):
            return False
        failed[case] = other
        return shown.code is not Code.WRONG_MOVE or other.move not in other.best_moves

    case = trial.case
    if symptom.code is Code.WRONG_MOVE and trial.move in trial.best_moves:
        case = next(filter(fails, (replace(case, salt=s) for s in range(_RESHUFFLES))), case)
    return failed[shrunk(case, fails)]


def _error(trial: Trial) -> str | None:
    return trial.failure.kind if trial.failure else None
