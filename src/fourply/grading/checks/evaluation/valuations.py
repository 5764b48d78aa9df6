"""Asking a submission's `eval_fn` for values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from fourply.game.board import Board
from fourply.game.player import Player
from fourply.grading.checks.cases import EvaluationCase
from fourply.grading.checks.evaluation import causes
from fourply.grading.checks.running.failures import finding_for
from fourply.grading.checks.running.runner import Runner
from fourply.grading.findings import Code, Finding, Part
from fourply.render.words import number_text

Question = tuple[str, Board, Player]  # moves, their board, and max_player


class Valuation(NamedTuple):
    """One call of `eval_fn`, and its answer."""

    moves: str
    board: Board
    side: Player
    value: float

    def __str__(self) -> str:
        value = self.value if isinstance(self.value, str) else number_text(self.value)
        return f'eval_fn(Board("{self.moves}"), "{self.side}", "{self.board.to_move}") = {value}'


Pair = tuple[Valuation, Valuation]


class NoValuesError(Exception):
    """`eval_fn` gave no values that could be judged."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def ask(runner: Runner, questions: Sequence[Question]) -> list[Valuation]:
    reply, failure = runner.call("evaluate", [(moves, side) for moves, _, side in questions])
    values = reply.get("values", [])
    valuations = [Valuation(*asked, value) for asked, value in zip(questions, values, strict=False)]
    for valuation in valuations:
        if isinstance(valuation.value, str):
            message = f"eval_fn returns {valuation.value}, which is not a number."
            expected = "an int or a float"
            raise NoValuesError(
                mistake(Code.NOT_A_NUMBER, message, causes.NOT_A_NUMBER, expected, valuation)
            )
    if failure:
        finding = finding_for(failure, Part.EVALUATION)
        if failure.lost_worker:  # and with it any word of which board it was on
            raise NoValuesError(replace(finding, rerun=str(EvaluationCase(("",)))))
        moves, board, side = questions[len(valuations)]
        happened = f'eval_fn(Board("{moves}"), "{side}", "{board.to_move}") raised an error'
        rerun = str(EvaluationCase((moves,)))
        raise NoValuesError(
            replace(finding, moves=moves, expected="a number", happened=happened, rerun=rerun)
        )
    return valuations


def mistake(code: Code, message: str, cause: str, expected: str, *shown: Valuation) -> Finding:
    case = EvaluationCase(tuple(dict.fromkeys(valuation.moves for valuation in shown)))
    return Finding(
        code,
        (Part.EVALUATION,),
        message,
        cause,
        shown[0].moves,
        expected=expected,
        happened=", and ".join(map(str, shown)),
        rerun=str(case),
    )


def close(one: float, other: float) -> bool:
    """Equal, but for the order in which floats were added."""
    return isclose(one, other, rel_tol=1e-12, abs_tol=1e-9)
