"""The answer to /api/calls."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from fourply.game.board import Board, require_unfinished
from fourply.grading.adapting.adapter import adapted
from fourply.grading.cards import position_text
from fourply.grading.checker import DEFAULT_SECONDS
from fourply.grading.checks.cases import DEEPEST, Case, LeafValues, parse_case
from fourply.grading.checks.running.runner import Runner
from fourply.grading.checks.search.beside.comparison import Comparison, compare
from fourply.grading.checks.search.beside.wording import Wording
from fourply.grading.findings import Code
from fourply.lab.call_steps import CallTree, Timeline
from fourply.lab.narration import Narrator
from fourply.lab.problems import RefusalError
from fourply.lab.schemas.calls import Calls, CallsQuestion, CodeLineShown, DrawnSearch, PartingShown
from fourply.lab.schemas.common import BoardQuestion, Value
from fourply.lab.state import Lab
from fourply.lab.steps import Replay
from fourply.lab.words import value_in_sentence
from fourply.render.words import printable
from fourply.support.errors import InputError
from fourply.workers.output import Printed

_PRIMERS = {
    "": "",
    "rival": " Just before this, a second player of yours searched it with the opposite values.",
    "earlier": " Just before this, the same player searched the position of two moves earlier.",
}


def calls_answer(question: CallsQuestion, lab: Lab) -> Calls:
    bundle, task = lab.opponents.bundle(question.file), lab.code
    is_chosen = question.case is None
    case = _chosen_case(question) if question.case is None else _found_case(question.case)
    about = next((code for code in Code if code == question.code), None)
    runner = Runner(adapted(bundle, task.adapter) if task.adapter else bundle, DEFAULT_SECONDS)
    printed = Printed()
    with printed.collecting():
        comparison = compare(runner, case, task.conventions, is_chosen=is_chosen, about=about)
    return _drawn(comparison, printed.take())


def _found_case(text: str) -> Case:
    if not isinstance(case := parse_case(text), Case):
        raise InputError(f"{text!r} is not a search. Give a case that begins with search:.")
    return case


def _chosen_case(question: CallsQuestion) -> Case:
    board = require_unfinished(BoardQuestion(moves=question.moves).board())
    moves = "".join(map(str, board.moves))
    cases = (Case(moves, depth, LeafValues.ENDINGS, 0) for depth in range(1, DEEPEST + 1))
    small = [case for case in cases if case.is_playable]
    if question.depth > len(small):
        raise RefusalError(
            "too-large",
            f"At depth {question.depth} this search is too large to draw. Choose a depth of at "
            f"most {len(small)}.",
        )
    return small[question.depth - 1]


def _drawn(comparison: Comparison, output: str) -> Calls:
    recording, companion, parting, has_own_values = comparison
    trial, case = recording.trial, recording.trial.case
    # A test value may lie where a heuristic's forced wins do, and is still only a number.
    root = trial.tree.board if has_own_values else None
    verdict = Wording(recording, companion, partial(value_in_sentence, root=root)).verdict(parting)
    yours = CallTree(comparison)
    correct = Replay(companion.root, companion.best_line[0], Narrator(None))
    timeline = Timeline(comparison, yours, correct)
    source = "your evaluation's values" if has_own_values else "the checker's test values"
    return Calls(
        moves=case.moves,
        depth=case.depth,
        caption=f"{position_text(case.moves, case.depth)}, with {source}.{_PRIMERS[case.primer]}",
        parting=parting
        and PartingShown(kind=parting.kind.value, line=list(map(int, parting.line))),
        yours_did=printable(verdict.yours),
        correct_does=verdict.correct,
        yours=DrawnSearch(
            depth=yours.depth,
            line=[trial.move] if trial.move and trial.is_legal else [],
            nodes=yours.nodes,
            steps=yours.steps,
            values=_values(yours.values, root),
        ),
        correct=DrawnSearch(
            depth=case.depth,
            line=companion.best_line,
            nodes=correct.nodes,
            steps=correct.steps.model_copy(update={"sentence": []}),
            values=_values(correct.values, root),
        ),
        stops=timeline.stops,
        remarks=list(timeline.remarks),
        code_lines=[
            CodeLineShown(
                file=printable(file), number=number, function=function, text=printable(text)
            )
            for file, number, function, text in timeline.code_lines
        ],
        output=output,
    )


def _values(values: Iterable[float | None], root: Board | None) -> list[Value | None]:
    return [None if value is None else Value.of(value, root) for value in values]
