"""Checking and measuring a Python file that was named at start-up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from time import monotonic

from fourply.analysis.accuracy import Guess, accuracy_of
from fourply.analysis.labelled import standard_set
from fourply.game.board import Board
from fourply.grading.cards import card_of
from fourply.grading.findings import Advice, Finding, Part
from fourply.lab import limits
from fourply.lab.problems import require_at_most
from fourply.lab.routes.play import state_of
from fourply.lab.routes.routing import Routes
from fourply.lab.running_games import MOVE_LIMITS
from fourply.lab.schemas.code import (
    AccuracyQuestion,
    AccuracyUpdate,
    CardShown,
    CheckQuestion,
    CheckReport,
    DetailShown,
    FileQuestion,
    FileText,
    PartResult,
)
from fourply.lab.state import Lab
from fourply.players.bot import new_bot
from fourply.players.bundle import Bundle
from fourply.players.notebook import lines_before_cell
from fourply.render.words import printable
from fourply.support.errors import InputError
from fourply.support.files import MAX_TEXT_CHARACTERS
from fourply.workers.output import Printed

routes = Routes()

_REPORT_SECONDS = 0.3
_CASE = re.compile(r" --case (\S+)")


@routes.post("/file-text")
def file_text(question: FileQuestion, lab: Lab) -> FileText:
    """A Python file, to show. Nothing in it runs."""
    bundle = lab.opponents.bundle(question.file)
    if not bundle.is_plain_text:
        raise InputError("This file is not plain text. Choose a .py file or a notebook.")
    if len(bundle.source) > MAX_TEXT_CHARACTERS:
        problem = f"{bundle.name} has over {MAX_TEXT_CHARACTERS:,} characters."
        raise InputError(f"{problem} Is it the right file?")
    return FileText(name=printable(bundle.name), text=bundle.source)


@routes.post("/check", is_timed=False)
def check(question: CheckQuestion, lab: Lab) -> CheckReport:
    """The findings of `fourply check`."""
    from fourply.grading import checker  # slow to import, and most visits check nothing

    bundle, task, printed = lab.opponents.bundle(question.file), lab.code, Printed()
    with printed.collecting():
        report = checker.check(
            bundle,
            seed=question.seed,
            conventions=task.conventions,
            case=question.case,
            adapter=task.adapter,
        )
    items: list[Finding | Advice] = [*report.findings, *report.advice]
    return CheckReport(
        name=printable(report.name),
        passed=report.passed,
        parts=[
            PartResult(part=part.value, codes=[finding.code for finding in report.against(part)])
            for part in Part
        ],
        cards=[_shown(item, bundle) for item in items],
        output=printed.take(),
    )


@routes.post("/file-accuracy")
def file_accuracy(question: AccuracyQuestion, lab: Lab) -> Iterator[AccuracyUpdate]:
    """The figures of `fourply accuracy`. The file's first fault ends the stream."""
    require_at_most(limits.TRIAL_DEPTH, question.depth or 0, "The depth of a test")
    spec = lab.opponents.python_player(
        question.file, own_search=question.own_search, depth=question.depth
    )
    positions, printed, reported = standard_set(), Printed(), 0.0
    answers: list[Guess] = []
    with new_bot(spec, MOVE_LIMITS) as bot:
        for done, position in enumerate(positions):
            if not done or monotonic() > reported + _REPORT_SECONDS:
                progress, so_far = done / len(positions), accuracy_of(answers) if done else None
                yield AccuracyUpdate(progress=progress, accuracy=so_far, output=printed.take())
                reported = monotonic()
            with printed.collecting():
                if not done:
                    bot.begin(0)
                answers.append(Guess(position, bot.choose(position.board).move))
    yield AccuracyUpdate(progress=1, accuracy=accuracy_of(answers), output=printed.take())


def _shown(item: Finding | Advice, bundle: Bundle) -> CardShown:
    card, finding = card_of(item), item if isinstance(item, Finding) else None
    cases = _CASE.findall(finding.rerun) if finding else []
    return CardShown(
        kind="finding" if finding else "advice",
        code=item.code,
        heading=card.heading,
        message=printable(card.message),
        position=None if card.moves is None else state_of(Board(card.moves)),
        depth=finding.depth if finding else None,
        caption=card.caption,
        evidence=printable(card.evidence),
        line=_line_in(bundle, f"{card.message}\n{card.evidence}"),
        details=[
            DetailShown(label=label, text=printable(text), is_command=is_command)
            for label, text, is_command in card.details
        ],
        case=cases[0] if cases else None,
    )


def _line_in(bundle: Bundle, text: str) -> int | None:
    """A message begins with the innermost line, and so does the stack of code that was stopped."""
    place = rf'(?:^|[\s"]){re.escape(bundle.name)}(?:, cell (\d+))?"?, line (\d+)'
    if not (found := re.search(place, text)):
        return None
    return int(found[2]) + (lines_before_cell(bundle.source, found[1]) if found[1] else 0)
