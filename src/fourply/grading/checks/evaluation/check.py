"""Judging an `eval_fn` by the rules that every search relies on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fourply.game.board import Board
from fourply.game.player import PLAYERS, Player
from fourply.grading.checks.cases import EvaluationCase
from fourply.grading.checks.evaluation import causes
from fourply.grading.checks.evaluation.advice import advise
from fourply.grading.checks.evaluation.samples import fixed_boards, seeded_boards
from fourply.grading.checks.evaluation.valuations import (
    NoValuesError,
    Pair,
    Valuation,
    ask,
    close,
    mistake,
)
from fourply.grading.checks.positions import safe_moves, winning_moves
from fourply.grading.checks.running.runner import Runner
from fourply.grading.findings import Advice, Code, Finding

_REPEATED_EVERY = 5  # odd, so that both sides are asked again
_REPEATS_OF_A_CASE = 50


def check_evaluation(
    runner: Runner, seed: int, only: EvaluationCase | None
) -> tuple[list[Finding], list[Advice]]:
    """With `only`, other boards still help to name a mistake, but it must show on these."""
    chosen = {moves: Board(moves) for moves in only.positions} if only else {}
    try:
        if only:
            _ask_twice(runner, chosen, _REPEATS_OF_A_CASE)
        boards = {**fixed_boards(), **(chosen or seeded_boards(seed))}
        pairs = _ask_twice(runner, boards, 0)
        suspects = [pair for pair in pairs if not only or pair[0].moves in chosen]
        findings = list(_mistakes(pairs, suspects, rerun=bool(only)))
        return findings, [] if findings or only else advise(runner, pairs)
    except NoValuesError as error:
        elsewhere = only and error.finding.moves not in (None, *chosen)
        return [] if elsewhere else [error.finding], []


def _ask_twice(runner: Runner, boards: dict[str, Board], repeats: int) -> list[Pair]:
    """Both sides' values of each board, smallest first, once they are known to be repeatable."""
    ordered = sorted(boards.items(), key=lambda item: len(item[0]))
    questions = [(moves, board, side) for moves, board in ordered for side in PLAYERS]
    again = questions * repeats or questions[::_REPEATED_EVERY][::-1] + questions[:20] * 3
    valuations = ask(runner, questions + again)
    first = {(v.moves, v.side): v for v in valuations[: len(questions)]}
    for valuation in sorted(valuations[len(questions) :], key=lambda v: len(v.moves)):
        if not close((earlier := first[valuation.moves, valuation.side]).value, valuation.value):
            raise NoValuesError(
                mistake(
                    Code.NOT_DETERMINISTIC,
                    "eval_fn gives different values for the same call.",
                    causes.NOT_DETERMINISTIC,
                    "the same value each time",
                    earlier,
                    valuation,
                )
            )
    return [(first[moves, Player.X], first[moves, Player.O]) for moves, _ in ordered]


def _mistakes(pairs: list[Pair], suspects: list[Pair], *, rerun: bool) -> Iterator[Finding]:
    if basic := _ignores_max_player(pairs, suspects) or _wrong_sign(pairs, suspects):
        yield basic
        return
    uneven = next((pair for pair in suspects if not close(pair[0].value, -pair[1].value)), None)
    if uneven:
        message = "Swapping max_player does more than flip eval_fn's sign."
        expected = "two values that add up to 0"
        yield mistake(Code.NOT_REFLEXIVE, message, causes.NOT_REFLEXIVE, expected, *uneven)
    valuations = [v for pair in suspects for v in pair if rerun or v.moves in fixed_boards()]
    win, loss = _outranked(valuations, 1), _outranked(valuations, -1)
    # If only one of the two is wrong, that is the lack of reflexivity over again.
    if win and (loss or not uneven):
        yield mistake(
            Code.WIN_NOT_DOMINANT,
            "eval_fn does not value a win above every board that is not won.",
            causes.WIN_NOT_DOMINANT,
            f"the larger value for {win[0].moves}, which {win[0].side} has won",
            *win,
        )


def _ignores_max_player(pairs: list[Pair], suspects: list[Pair]) -> Finding | None:
    for won in (False, True):
        if all(close(x.value, o.value) for x, o in pairs if bool(x.board.winner) == won):
            for x, o in suspects:
                if bool(x.board.winner) == won and not close(x.value, 0):
                    message = "eval_fn gives the same value whoever max_player is."
                    cause, expected = causes.IGNORES_MAX_PLAYER, "values of opposite sign"
                    return mistake(Code.IGNORES_MAX_PLAYER, message, cause, expected, x, o)
    return None


def _wrong_sign(pairs: list[Pair], suspects: list[Pair]) -> Finding | None:
    """Every win of one side must be upside down: a few are only features outweighing the win."""
    for side, winner in enumerate(PLAYERS):
        wins = [pair for pair in pairs if pair[0].board.winner is winner]
        if all(pair[side].value < pair[1 - side].value for pair in wins):
            for pair in suspects:
                if pair[0].board.winner is winner:
                    message = "eval_fn values a won game higher for the loser than for the winner."
                    expected = f"the larger value for {winner}, who has won"
                    return mistake(Code.WRONG_SIGN, message, causes.WRONG_SIGN, expected, *pair)
    return None


def _outranked(valuations: Sequence[Valuation], sign: int) -> Pair | None:
    """A win (or for -1 a loss), and a board that a search could rank as high (or as low).

    A search compares a finished game only with boards that have at least as many stones.
    """

    def favoured(valuation: Valuation) -> Player:
        return valuation.side if sign > 0 else valuation.side.opponent

    rivals = [v for v in valuations if v.board.winner is not favoured(v)]
    highest = max((sign * rival.value for rival in rivals), default=None)
    for won in valuations:
        if (
            won.board.winner is favoured(won)
            and highest is not None
            and sign * won.value <= highest
        ):
            for rival in rivals:
                comparable = rival.side is won.side and len(rival.moves) >= len(won.moves)
                as_high = comparable and sign * rival.value >= sign * won.value
                if as_high and not _as_good_as_won(rival.board, favoured(won)):
                    return won, rival
    return None


def _as_good_as_won(board: Board, side: Player) -> bool:
    if board.to_move is side:
        return bool(winning_moves(board))
    return not board.is_over and not safe_moves(board)
