"""Judging an `eval_fn` by the rules that every search relies on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fourply.game.board import Board
from fourply.game.player import PLAYERS, Player
from fourply.grading.checks import causes
from fourply.grading.checks.advice import advise
from fourply.grading.checks.cases import EvaluationCase
from fourply.grading.checks.positions import safe_moves, winning_moves
from fourply.grading.checks.readings import Pair, Reading, UnreadableError, close, mistake, read
from fourply.grading.checks.samples import fixed_boards, seeded_boards
from fourply.grading.checks.submission import Submission
from fourply.grading.findings import Advice, Code, Finding

_REPEATED_EVERY = 5  # odd, so that both sides are asked again
_REPEATS_OF_A_CASE = 50


def check_evaluation(
    submission: Submission, seed: int, only: EvaluationCase | None
) -> tuple[list[Finding], list[Advice]]:
    """With `only`, other boards still help to name a mistake, but it must show on these."""
    chosen = {moves: Board(moves) for moves in only.positions} if only else {}
    try:
        if only:
            _read_twice(submission, chosen, _REPEATS_OF_A_CASE)
        boards = {**fixed_boards(), **(chosen or seeded_boards(seed))}
        pairs = _read_twice(submission, boards, 0)
        suspects = [pair for pair in pairs if not only or pair[0].moves in chosen]
        findings = list(_mistakes(pairs, suspects, rerun=bool(only)))
        return findings, [] if findings or only else advise(submission, pairs)
    except UnreadableError as error:
        elsewhere = only and error.finding.moves not in (None, *chosen)
        return [] if elsewhere else [error.finding], []


def _read_twice(submission: Submission, boards: dict[str, Board], repeats: int) -> list[Pair]:
    """Both sides' values of each board, smallest first, once they are known to be repeatable."""
    ordered = sorted(boards.items(), key=lambda item: len(item[0]))
    questions = [(moves, board, side) for moves, board in ordered for side in PLAYERS]
    again = questions * repeats or questions[::_REPEATED_EVERY][::-1] + questions[:20] * 3
    readings = read(submission, questions + again)
    first = {(r.moves, r.side): r for r in readings[: len(questions)]}
    for reading in sorted(readings[len(questions) :], key=lambda r: len(r.moves)):
        if not close((earlier := first[reading.moves, reading.side]).value, reading.value):
            raise UnreadableError(
                mistake(
                    Code.NOT_DETERMINISTIC,
                    "eval_fn gives different values for the same call.",
                    causes.NOT_DETERMINISTIC,
                    "the same value each time",
                    earlier,
                    reading,
                )
            )
    return [(first[moves, Player.X], first[moves, Player.O]) for moves, _ in ordered]


def _mistakes(pairs: list[Pair], suspects: list[Pair], *, rerun: bool) -> Iterator[Finding]:
    if basic := _ignores_max_player(pairs, suspects) or _wrong_sign(pairs, suspects):
        yield basic
        return
    lopsided = next((pair for pair in suspects if not close(pair[0].value, -pair[1].value)), None)
    if lopsided:
        message = "Swapping max_player does more than flip eval_fn's sign."
        expected = "two values that add up to 0"
        yield mistake(Code.NOT_REFLEXIVE, message, causes.NOT_REFLEXIVE, expected, *lopsided)
    readings = [r for pair in suspects for r in pair if rerun or r.moves in fixed_boards()]
    win, loss = _outranked(readings, 1), _outranked(readings, -1)
    # If only one of the two is wrong, that is the lack of reflexivity over again.
    if win and (loss or not lopsided):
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


def _outranked(readings: Sequence[Reading], sign: int) -> Pair | None:
    """A win (or for -1 a loss), and a board that a search could rank as high (or as low).

    A search compares a finished game only with boards that have at least as many stones.
    """

    def favoured(reading: Reading) -> Player:
        return reading.side if sign > 0 else reading.side.opponent

    rivals = [r for r in readings if r.board.winner is not favoured(r)]
    highest = max((sign * rival.value for rival in rivals), default=None)
    for won in readings:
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
