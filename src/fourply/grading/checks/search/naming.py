"""Which mistake lies behind a symptom. A cause is given only with the evidence for it."""

from __future__ import annotations

from dataclasses import replace

from fourply.grading.checks.cases import LeafValues
from fourply.grading.checks.positions import COLUMNS
from fourply.grading.checks.search import causes
from fourply.grading.checks.search.allowances import Allowances
from fourply.grading.checks.search.departures import early_exit
from fourply.grading.checks.search.survey import WHOLE_TREE, Survey, as_no_pruning
from fourply.grading.checks.search.tree import ROOT
from fourply.grading.checks.search.trial import Trial
from fourply.grading.findings import Code, Finding

_HABITS = {
    Code.NEGAMAX_LEAVES: (
        "This is negamax: the search evaluates each leaf for the side to move there.",
        causes.NEGAMAX,
    ),
    Code.ZERO_BASED_MOVE: ("The search counts columns from 0.", causes.ZERO_BASED),
    Code.NEGATES_VALUE: (
        "The search plays as if eval_fn's values had the opposite sign.",
        causes.NEGATES,
    ),
    Code.SWAPPED_MAX_MIN: (
        "MAX and MIN are swapped below the root, so MAX chooses the opponent's reply.",
        causes.SWAPPED_TURNS,
    ),
    Code.FINITE_INFINITY: (
        "The search uses a finite number for infinity, and goes wrong on values beyond it.",
        causes.FINITE,
    ),
}
_PLAIN_VALUES = LeafValues.DISTINCT, LeafValues.ENDINGS
_NO_TRANSPOSITIONS = 3  # up to this depth, no inner node can be reached in two ways


def habit_finding(code: Code, symptom: Finding, trial: Trial, allowances: Allowances) -> Finding:
    """`symptom` is what `trial` showed without the allowance for `code`."""
    if code not in _HABITS:
        return symptom
    message, cause = _HABITS[code]
    happened = symptom.happened or symptom.message
    if code is Code.ZERO_BASED_MOVE:
        happened = f"it returned {trial.answer}"
    elif code is Code.FINITE_INFINITY and not trial.is_legal:
        cause = f"{cause} {causes.FIRST_MOVE}"
    elif code is Code.NEGATES_VALUE and not all(allowances.negated):
        cause = f"It happens only at {'even' if allowances.negated[0] else 'odd'} depths. {cause}"
    return replace(symptom, code=code, message=message, cause=cause, happened=happened)


def named(symptom: Finding, trial: Trial, survey: Survey) -> Finding:
    if symptom.code is Code.WEAK_PRUNING and survey.no_pruning:
        return as_no_pruning(symptom)
    if symptom.code is Code.DEPTH_OFF_BY_ONE:
        return _no_lookahead(survey.whole_tree) or symptom
    if symptom.code is Code.CRASH and survey.answers:
        return _confined_crash(symptom, trial)
    if symptom.code is Code.WRONG_MOVE:
        return _wrong_move(symptom, trial, survey)
    return symptom


def _confined_crash(crash: Finding, trial: Trial) -> Finding:
    """It gets the name that a bad move in the same kind of position would get."""
    if trial.tree.endings and trial.case.values in _PLAIN_VALUES and not trial.case.primer:
        message = f"The search crashes where a game can end. {crash.message}"
        return replace(crash, code=Code.MISSES_GAME_END, message=message, cause=_game_end(trial))
    message = f"The search gets through ordinary openings, but crashes here. {crash.message}"
    return replace(crash, code=Code.WRONG_MOVE, message=message)


def _wrong_move(symptom: Finding, trial: Trial, survey: Survey) -> Finding:
    if survey.answers and not survey.is_a_search:
        message = "The search evaluates one board at most, so it has nothing to choose by."
        return replace(symptom, message=message, cause=causes.ONE_BOARD)
    if strange := next((t for t in survey.trials if t.answer and not t.is_legal), None):
        message = "The search returns something that is not a legal move."
        cause = causes.no_column(strange.answer)
        return replace(symptom, code=Code.ILLEGAL_MOVE, message=message, cause=cause)
    if trial.fits_tie and survey.is_right and _errs_by_ties(trial, survey):
        message = "The search takes a bound for a tie, and so chooses a worse move."
        return replace(symptom, code=Code.TIE_FROM_BOUND, message=message, cause=causes.TIE)
    if survey.is_right and _is_about_endings(trial):
        message = "The search is right in openings, but goes wrong where a game can end."
        return replace(symptom, code=Code.MISSES_GAME_END, message=message, cause=_game_end(trial))
    departure = None if trial.proven_moves or trial.case.primer else early_exit(trial)
    cause = _by_the_case(trial, survey) if survey.is_right else _in_openings(trial, survey)
    return replace(symptom, cause=cause, departure=departure)


def _errs_by_ties(trial: Trial, survey: Survey) -> bool:
    """Easy cases show it too, or here its move's bound is exactly the best value."""
    if any(t.move not in t.best_moves for t in survey.trials):
        return True
    assert trial.move
    _, most = trial.tree.bounds(trial.values, trial.seen)
    is_equal = most[trial.tree.children[ROOT][trial.move]] == trial.values[ROOT]
    return is_equal and not survey.keeps_a_table


def _is_about_endings(trial: Trial) -> bool:
    case = trial.case
    is_plain = case.values in _PLAIN_VALUES and case.depth <= _NO_TRANSPOSITIONS
    return bool(trial.tree.endings) and (is_plain or case.values is LeafValues.ENDINGS)


def _game_end(trial: Trial) -> str:
    return causes.OWN_GAME_END if trial.allowances.own_wins else causes.ENDING_VALUE


def _no_lookahead(trial: Trial) -> Finding | None:
    """A search that stays within one ply whatever its depth has more wrong than a count."""
    if not trial.answer or trial.reach not in (0, 1):
        return None
    return trial.finding(
        Code.WRONG_MOVE,
        "The search never looks at the opponent's replies, whatever depth_cutoff is.",
        causes.NO_LOOKAHEAD if trial.reach else causes.ONLY_THE_ROOT,
        expected=f"evaluations {WHOLE_TREE.depth} plies ahead",
        happened=f"none further than {trial.calls[-1]}",
    )


def _in_openings(trial: Trial, survey: Survey) -> str:
    shallowest = [t for t in survey.distinct if t.case.depth == 1]
    if any(t.move not in t.proven_moves for t in shallowest):
        tried = {t.line_of(call) for t in shallowest for call in t.calls}
        untried = [column for column in COLUMNS if str(column) not in tried]
        if len(untried) == 1:
            return causes.SKIPPED_COLUMN.format(column=untried[0])
        return causes.ROOT_CHOICE
    return causes.WRONG_MOVE if trial.proven_moves else causes.OVER_PRUNING


def _by_the_case(trial: Trial, survey: Survey) -> str:
    """Easy cases go right, so the cause is in what sets this one apart."""
    case = trial.case
    if special := causes.PRIMED.get(case.primer) or causes.SCALE.get(case.values):
        return special
    if case.depth > _NO_TRANSPOSITIONS:
        return causes.TABLE if survey.keeps_a_table else causes.ONLY_WHEN_DEEP
    if len(trial.tree.children[ROOT]) < len(COLUMNS):
        return causes.FULL_COLUMN
    return causes.UNKNOWN
