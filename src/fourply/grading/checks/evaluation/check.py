"""Judging an `eval_fn` by the rules that every search relies on.

Each rule is judged while allowing for the mistakes already found, so that none hides another.
"""

from __future__ import annotations

from dataclasses import replace

from fourply.game.board import Board
from fourply.game.player import PLAYERS
from fourply.grading.checks.cases import EvaluationCase
from fourply.grading.checks.evaluation import causes
from fourply.grading.checks.evaluation.advice import advise
from fourply.grading.checks.evaluation.dominance import judge_dominance, rerun_dominance
from fourply.grading.checks.evaluation.gaps import fails_everywhere, on_some_boards, smallest
from fourply.grading.checks.evaluation.samples import fixed_boards, seeded_boards
from fourply.grading.checks.evaluation.valuations import (
    Asker,
    NoValuesError,
    Question,
    Valuation,
    close,
    mistake,
    pairs_in,
)
from fourply.grading.checks.evaluation.viewpoint import Noise, unshown_viewpoint, viewpoint_mistake
from fourply.grading.checks.running.runner import Runner
from fourply.grading.conventions import Conventions
from fourply.grading.findings import Advice, Code, Finding

_REPEATED_EVERY = 5
_REPEATS_OF_A_CASE = 50
_NOISE_ALLOWED = 3  # times the most that a value was seen to change


def check_evaluation(
    runner: Runner, seed: int, only: EvaluationCase | None, conventions: Conventions
) -> tuple[list[Finding], list[Advice]]:
    """With `only`, other boards still help to name a mistake, but it must show on these."""
    asker = Asker(runner, finished_boards=not conventions.own_win_values)
    try:
        return (_rerun(asker, only), []) if only else _check(asker, seed)
    except NoValuesError as error:
        elsewhere = only and error.finding.moves not in (None, *only.positions)
        return [] if elsewhere else [error.finding], []


def _check(asker: Asker, seed: int) -> tuple[list[Finding], list[Advice]]:
    questions = _questions({**fixed_boards(), **seeded_boards(seed)})
    valuations = asker.ask(questions)
    if fails_everywhere(asker.gaps, valuations) and (failure := smallest(asker.gaps)):
        return [failure], []
    unsteady, noise = _steadiness(valuations, asker.ask(_again(questions)))
    viewpoint = viewpoint_mistake(valuations, noise)
    fixed = [valuation for valuation in valuations if valuation.moves in fixed_boards()]
    outranked, has_wide_margin = None, True
    if asker.finished_boards:
        outranked, has_wide_margin = judge_dominance(asker, fixed, by_size=_spoils_signs(viewpoint))
    findings = [finding for finding in (unsteady, viewpoint, outranked) if finding]
    advice = [] if findings or asker.gaps else advise(asker, pairs_in(valuations))
    if not (failure := smallest(asker.gaps)):
        return findings, advice
    unshown = []
    if not _spoils_signs(viewpoint):
        unshown += unshown_viewpoint(valuations, finished_boards=asker.finished_boards)
    # The highest value of all may belong to a board that has none yet. A draw's would be 0.
    only_draws = all(gap.board.is_over and not gap.board.winner for gap in asker.gaps)
    if not (outranked or has_wide_margin or only_draws):
        unshown.append(Code.WIN_NOT_DOMINANT)
    missing = replace(on_some_boards(failure, asker.gaps, valuations), unshown=tuple(unshown))
    return [missing, *findings], []


def _rerun(asker: Asker, case: EvaluationCase) -> list[Finding]:
    chosen = _questions({moves: Board(moves) for moves in case.positions})
    suspects, repeated = asker.ask(chosen), asker.ask(chosen * _REPEATS_OF_A_CASE)
    failure, earlier_gaps = smallest(asker.gaps), len(asker.gaps)
    others = [asked for asked in _questions(fixed_boards()) if asked[0] not in case.positions]
    valuations = suspects + asker.ask(others)
    if fails_everywhere(asker.gaps[earlier_gaps:], valuations):
        return [failure] if failure else []
    repeated += asker.ask(_again(others) + chosen)
    unsteady, _ = _steadiness(suspects, repeated)
    _, noise = _steadiness(valuations, repeated)
    by_size = _spoils_signs(viewpoint_mistake(valuations, noise))
    found = (
        failure and on_some_boards(failure, asker.gaps, valuations),
        unsteady,
        viewpoint_mistake(valuations, noise, case.positions),
        rerun_dominance(suspects, by_size=by_size),
    )
    return [finding for finding in found if finding]


def _questions(boards: dict[str, Board]) -> list[Question]:
    ordered = sorted(boards.items(), key=lambda item: len(item[0]))
    return [(moves, board, side) for moves, board in ordered for side in PLAYERS]


def _again(questions: list[Question]) -> list[Question]:
    """In another order, but X still first: a cache that forgets max_player is another mistake."""
    starts = range(0, len(questions), 2 * _REPEATED_EVERY)[::-1]
    return [asked for start in starts for asked in questions[start : start + 2]] + questions[
        :20
    ] * 3


def _steadiness(first: list[Valuation], again: list[Valuation]) -> tuple[Finding | None, Noise]:
    """The smallest board whose value changed, and the changes to allow for."""
    known = {(v.moves, v.side): v for v in first}
    finding, noise = None, {False: 0.0, True: 0.0}
    for later in sorted(again, key=lambda v: len(v.moves)):
        earlier = known.get((later.moves, later.side), later)
        if not close(earlier.value, later.value):
            won = bool(later.board.winner)
            noise[won] = max(noise[won], _NOISE_ALLOWED * abs(float(earlier.value) - later.value))
            message = "eval_fn gives different values for the same call."
            cause, expected = causes.NOT_DETERMINISTIC, "the same value each time"
            finding = finding or mistake(
                Code.NOT_DETERMINISTIC, message, cause, expected, earlier, later
            )
    return finding, noise


def _spoils_signs(viewpoint: Finding | None) -> bool:
    return viewpoint is not None and viewpoint.code is not Code.NOT_REFLEXIVE
