"""Naming the calls that give no number, whether they return something else or raise an error."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from fourply.game.board import Board
from fourply.game.player import Player
from fourply.grading.checks.evaluation import causes
from fourply.grading.checks.evaluation.valuations import Gap, Valuation, finding_of
from fourply.grading.findings import Code, Finding

_LEAST_ANSWERED = 0.1  # of the calls on unfinished boards

_KINDS: list[tuple[str, Callable[[Board, Player], bool], str]] = [
    ("the empty board", lambda board, _: not board.ply, causes.EMPTY_BOARD),
    ("a drawn game", lambda board, _: board.is_over and not board.winner, causes.DRAW),
    ("a game that max_player has won", lambda board, side: board.winner is side, causes.FINISHED),
    ("a lost game", lambda board, side: board.winner is side.opponent, causes.FINISHED),
    ("a won or lost game", lambda board, _: bool(board.winner), causes.FINISHED),
    ("a finished game", lambda board, _: board.is_over, causes.FINISHED),
    (
        "a board with a full column",
        lambda b, _: bool(b.filled & b.geometry.top),
        causes.FULL_COLUMN,
    ),
    ("max_player X", lambda _, side: side is Player.X, causes.ONE_SIDE),
    ("max_player O", lambda _, side: side is Player.O, causes.ONE_SIDE),
    ("max_player's turn", lambda board, side: board.to_move is side, causes.ONE_SIDE),
    ("the opponent's turn", lambda board, side: board.to_move is not side, causes.ONE_SIDE),
]


def fails_everywhere(gaps: list[Gap], valuations: list[Valuation]) -> bool:
    answered = sum(not valuation.board.is_over for valuation in valuations)
    return answered < _LEAST_ANSWERED * (answered + sum(not gap.board.is_over for gap in gaps))


def smallest(gaps: list[Gap]) -> Finding | None:
    explained = [gap for gap in gaps if gap.failure or gap.returned is not None]
    return finding_of(min(explained, key=lambda gap: len(gap.moves))) if explained else None


def on_some_boards(example: Finding, gaps: list[Gap], valuations: list[Valuation]) -> Finding:
    kind, cause = _kind_of(gaps, valuations)
    message = f"eval_fn gives no value for {kind}. {example.message}"
    return replace(example, code=Code.NO_VALUE_ON_SOME_BOARDS, message=message, cause=cause)


def _kind_of(gaps: list[Gap], valuations: list[Valuation]) -> tuple[str, str]:
    """A kind is named if every gap is of it, and it never has a value where the gaps are."""
    endings = {gap.board.is_over for gap in gaps}
    alike = [valuation for valuation in valuations if valuation.board.is_over in endings]
    for kind, holds, cause in _KINDS:
        explains = all(holds(gap.board, gap.side) for gap in gaps)
        if explains and not any(holds(v.board, v.side) for v in alike):
            return kind, cause
    return "some boards", causes.SOME_BOARDS
