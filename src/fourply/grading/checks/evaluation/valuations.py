"""Asking a submission's `eval_fn` for values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from fourply.game.board import Board
from fourply.game.player import Player
from fourply.grading.checks.cases import EvaluationCase
from fourply.grading.checks.evaluation import causes
from fourply.grading.checks.running.failures import Failure, finding_for
from fourply.grading.checks.running.runner import Runner
from fourply.grading.findings import Code, Finding, Part
from fourply.render.words import number_text

_BATCH = 250  # calls within one time limit

Question = tuple[str, Board, Player]  # moves, their board, and max_player


class Valuation(NamedTuple):
    """One call of `eval_fn`, and its answer."""

    moves: str
    board: Board
    side: Player
    value: float

    def __str__(self) -> str:
        return f"{_call_text(self.moves, self.board, self.side)} = {number_text(self.value)}"


Pair = tuple[Valuation, Valuation]


class Gap(NamedTuple):
    """One call of `eval_fn` that gave no number."""

    moves: str
    board: Board
    side: Player
    returned: str | None  # None if it raised an error
    failure: Failure | None  # which only the first error of a batch has

    def __str__(self) -> str:
        ending = "raised an error" if self.returned is None else f"= {self.returned}"
        return f"{_call_text(self.moves, self.board, self.side)} {ending}"


class NoValuesError(Exception):
    """`eval_fn` cannot be judged any further."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


class Asker:
    """Calls `eval_fn`, and keeps the calls that gave no number."""

    def __init__(self, runner: Runner, *, finished_boards: bool) -> None:
        self._runner, self.finished_boards = runner, finished_boards
        self.gaps: list[Gap] = []

    def ask(self, questions: Iterable[Question]) -> list[Valuation]:
        """The answers that are numbers, in the order of the questions."""
        fair = [asked for asked in questions if self.finished_boards or not asked[1].is_over]
        batches = (fair[start : start + _BATCH] for start in range(0, len(fair), _BATCH))
        return [valuation for batch in batches for valuation in self._answers(batch)]

    def _answers(self, batch: list[Question]) -> Iterator[Valuation]:
        reply, failure = self._runner.call("evaluate", [(moves, side) for moves, _, side in batch])
        values = reply.get("values", [])
        if failure and len(values) < len(batch):
            if failure.lost_worker:  # and with it any word of which board it was on
                finding = finding_for(failure, Part.EVALUATION)
                raise NoValuesError(replace(finding, rerun=str(EvaluationCase(("",)))))
            raise NoValuesError(finding_of(Gap(*batch[len(values)], None, failure)))
        for question, value in zip(batch, values, strict=False):
            if value is None:
                self.gaps.append(Gap(*question, None, failure))
                failure = None
            elif isinstance(value, str):
                self.gaps.append(Gap(*question, value, None))
            else:
                yield Valuation(*question, value)


def finding_of(gap: Gap) -> Finding:
    if gap.failure:
        finding = finding_for(gap.failure, Part.EVALUATION)
    else:
        message = f"eval_fn returns {gap.returned}, which is not a number."
        finding = Finding(Code.NOT_A_NUMBER, (Part.EVALUATION,), message, causes.NOT_A_NUMBER)
    rerun = str(EvaluationCase((gap.moves,)))
    return replace(finding, moves=gap.moves, expected="a number", happened=str(gap), rerun=rerun)


def pairs_in(valuations: Iterable[Valuation]) -> list[Pair]:
    """X's and O's value of each board that has both."""
    known = {(v.moves, v.side): v for v in valuations}
    return [
        (x, known[moves, Player.O])
        for (moves, side), x in known.items()
        if side is Player.X and (moves, Player.O) in known
    ]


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


def close(one: float, other: float, noise: float = 0) -> bool:
    """Equal, but for that noise and the order in which floats were added."""
    return isclose(one, other, rel_tol=1e-12, abs_tol=1e-9 + noise)


def _call_text(moves: str, board: Board, side: Player) -> str:
    return f'eval_fn(Board("{moves}"), "{side}", "{board.to_move}")'
