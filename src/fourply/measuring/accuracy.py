"""A player beside perfect play, on decisive positions."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from fourply.analysis.accuracy import (
    Accuracy,
    Guess,
    Share,
    accuracy_of,
    answers_of,
    by_phase,
    worst_mistakes,
)
from fourply.analysis.labelled import Labelled, distinct_decisive, standard_set
from fourply.analysis.self_play import label, play_games
from fourply.engine.verdicts import column_verdict
from fourply.formats.forms import Found
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.game.geometry import STANDARD, Geometry
from fourply.measuring.report import Report
from fourply.players.bot import Bot
from fourply.render.board_svg import board_svg
from fourply.render.page import filled
from fourply.render.words import count_text, printable
from fourply.support.errors import InputError, whole_number
from fourply.support.executor import Advance, Executor
from fourply.workers.faults import Fault

ACCURACY_HEADINGS = ("Positions", "Keeps the outcome", "Plays a best move")
GAMES_ON_OTHER_BOARDS = 100
_FAULTS_IN_A_ROW = 5  # after which the player is plainly broken, and may be slow to fail
_MOST_PICTURES = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Mistake:
    moves: str
    played: int | None  # None if the player gave no move
    played_score: int
    best: tuple[int, ...]
    score: int


@dataclass(frozen=True, repr=False)
class AccuracyResult(Report):
    player: str
    positions: int
    keeps_outcome: Share
    best_move: Share
    phases: dict[str, Accuracy]
    mistakes: tuple[Mistake, ...]
    faults: int
    _answers: Sequence[Guess] = field(compare=False)

    @property
    def boards(self) -> tuple[Board, ...]:
        """The positions, in the order in which the player was asked."""
        return tuple(answer.position.board for answer in self._answers)

    def __repr__(self) -> str:
        return printable(
            f"<{self.player} on {count_text(self.positions, 'position')}: keeps the outcome in "
            f"{self.keeps_outcome.share:.1%}, plays a best move in {self.best_move.share:.1%}>"
        )

    def _repr_html_(self) -> str:
        worst = worst_answers(self)[:_MOST_PICTURES]
        return filled(
            "measuring/accuracy.html",
            result=self,
            headings=("Phase", *ACCURACY_HEADINGS),
            rows=accuracy_rows(phases_and_all(self)),
            mistakes=[
                (board_svg(a.position.board), a.position.board, mistake_row(a)) for a in worst
            ],
        )


def accuracy_result(
    player: str, answers: Sequence[Guess], mistakes: int, faults: int = 0
) -> AccuracyResult:
    return AccuracyResult(
        player,
        **vars(accuracy_of(answers)),
        phases=by_phase(answers),
        mistakes=tuple(map(_mistake, worst_mistakes(answers, mistakes))),
        faults=faults,
        _answers=answers,
    )


def games_to_play(geometry: Geometry, games: int | None) -> int:
    """0 if the shipped positions will do."""
    if games is None:
        return 0 if geometry is STANDARD else GAMES_ON_OTHER_BOARDS
    return whole_number(games, "The number of games", 1)


def played_positions(
    geometry: Geometry, games: int, seed: int, executor: Executor, advance: Advance
) -> Sequence[Labelled]:
    """The decisive positions of so many new games, or with no games the shipped ones."""
    if not games:
        return standard_set()
    return _decisive(play_games(f"accuracy {seed}", games, executor, advance, geometry))


def given_positions(
    boards: Sequence[Board], executor: Executor, advance: Advance
) -> Sequence[Labelled]:
    found = _decisive(label(boards, executor, advance))
    if left_out := len(boards) - len(found):
        log.warning(
            "Left out %d of %d positions: repeated, or not decisive.", left_out, len(boards)
        )
    return found


def boards_in(found: Iterable[Found], name: str, geometry: Geometry) -> list[Board]:
    """The positions of the file with this name, which must all be of one size."""
    boards = []
    for line, reading in found:
        if isinstance(reading, InputError):
            raise InputError(f"{name}, line {line}: {reading}")
        boards.append(of_size(reading.board, geometry, f"{name}, line {line}"))
    if not boards:
        raise InputError(f"{name} has no positions. Write one a line, such as 4453.")
    return boards


def of_size(board: Board, geometry: Geometry, place: str) -> Board:
    if board.geometry is not geometry:
        raise InputError(
            f"{place}: The board is {board.geometry}, not {geometry}. "
            "To use it, give its width, height and connect too."
        )
    return board


def evenly_spread(positions: Sequence[Labelled], count: int | None) -> Sequence[Labelled]:
    if count is None or count >= len(positions):
        return positions
    return [positions[index * len(positions) // count] for index in range(count)]


def checked_counts(count: int | None, mistakes: int) -> tuple[int | None, int]:
    """How many positions to use, and how many mistakes to list."""
    most = None if count is None else whole_number(count, "The number of positions", 1)
    return most, whole_number(mistakes, "The number of mistakes", 0)


def accuracy_of_bot(
    bot: Bot, name: str, positions: Sequence[Labelled], mistakes: int, advance: Advance
) -> AccuracyResult:
    answers = answers_of(asker := _Asker(bot), positions, advance)
    if faults := asker.faults:
        log.warning("%d positions got no move, and count as mistakes. The first:", len(faults))
        log.warning("%s", faults[0])
    return accuracy_result(name, answers, mistakes, len(faults))


class _Asker:
    """Asks a bot for moves, and notes its faults."""

    def __init__(self, bot: Bot) -> None:
        self.faults: list[str] = []
        self._bot, self._in_a_row = bot, 0

    def __call__(self, board: Board) -> int | None:
        try:
            move = self._bot.choose(board).move
        except Fault as fault:
            self.faults.append(f"On {board!r}: {fault}")
            self._in_a_row += 1
            if self._in_a_row == _FAULTS_IN_A_ROW:
                raise InputError(
                    f"{self._bot.name} failed on {_FAULTS_IN_A_ROW} positions in a row. "
                    f"{self.faults[-1]}"
                ) from fault
            return None
        self._in_a_row = 0
        return move


def phases_and_all(result: AccuracyResult) -> dict[str, Accuracy]:
    overall = Accuracy(result.positions, result.keeps_outcome, result.best_move)
    return {**result.phases, "all": overall}


def accuracy_rows(accuracies: Mapping[str, Accuracy]) -> list[tuple[str, ...]]:
    """Each name, and then its cells under `ACCURACY_HEADINGS`."""
    return [
        (name, f"{found.positions:,}", *map(_share_text, (found.keeps_outcome, found.best_move)))
        for name, found in accuracies.items()
    ]


def worst_answers(result: AccuracyResult) -> list[Guess]:
    return worst_mistakes(result._answers, len(result.mistakes))


def mistake_row(answer: Guess) -> tuple[str, str, str]:
    """The position, what was played, and what was best."""
    board, best = answer.position.board, " or ".join(map(str, answer.position.best_moves))
    played = f"{answer.move}: {column_verdict(board, answer.score)}" if answer.move else "no move"
    return move_string(board), played, f"{best}: {column_verdict(board, answer.position.score)}"


def _share_text(found: Share) -> str:
    low, high = found.interval
    return f"{found.share:6.1%} ({100 * low:.1f} to {100 * high:.1f})"


def _mistake(answer: Guess) -> Mistake:
    position = answer.position
    moves = move_string(position.board)
    return Mistake(moves, answer.move, answer.score, position.best_moves, position.score)


def _decisive(positions: Sequence[Labelled]) -> list[Labelled]:
    if found := distinct_decisive(positions):
        return found
    raise InputError("No position is decisive: in each, every safe move has the same outcome.")
