"""A bot that is no longer asked once it is plainly broken, or has used up its time."""

from __future__ import annotations

from fourply.game.board import Board
from fourply.game.geometry import STANDARD
from fourply.grading.classroom.rubric import StrengthSettings
from fourply.players.bot import Bot, Choice
from fourply.players.isolated import IsolatedBot
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec
from fourply.workers.faults import Fault, FaultReason

_FAULTS_IN_A_ROW, _TIMEOUTS = 10, 2  # after which the code is plainly broken
_SHARE_FOR_A_MOVE = 0.05  # of all its time, so that a rubric with more allows deeper searches
_SECONDS_FOR_A_LEAF = 0.2  # a hundred times what a slow evaluation takes


def move_seconds(settings: StrengthSettings) -> float:
    """A share of all its time, but no more than a search of that depth could honestly need."""
    honest = _SECONDS_FOR_A_LEAF * STANDARD.width**settings.depth
    return max(MoveLimits.move_timeout, round(min(_SHARE_FOR_A_MOVE * settings.seconds, honest)))


def limits_text(settings: StrengthSettings) -> str:
    """The time limits, as the handout states them."""
    return (
        f"To measure its strength, your eval_fn gets {settings.seconds:g} s in all, and "
        f"{move_seconds(settings):g} s for each move at depth {settings.depth}. If the time runs "
        "out, your mark comes from the positions and games up to then. Limits count CPU time and "
        "sleep, so a busy computer does not use up your time."
    )


class BudgetedBot(Bot):
    """It keeps one worker until its `with` block ends, whatever games begin and close.

    Running the file afresh for each game would be slow for some.
    """

    def __init__(self, spec: PlayerSpec, settings: StrengthSettings) -> None:
        self.name, self._seconds = spec.name, settings.seconds
        limits = MoveLimits(move_timeout=move_seconds(settings), in_class=True)
        self._bot = IsolatedBot(spec, limits)
        self.first_fault = ""
        self.stopped = ""  # why it was refused a move, once it has been
        self._in_a_row = self._timeouts = 0

    def choose(self, board: Board) -> Choice:
        if self._bot.seconds_used >= self._seconds:
            self.stopped = f"It used up its {self._seconds:g} s."
        elif self._in_a_row >= _FAULTS_IN_A_ROW or self._timeouts >= _TIMEOUTS:
            self.stopped = "It kept failing to give a move."
        if self.stopped:
            raise Fault(FaultReason.TIMEOUT, self.stopped)
        try:
            choice = self._bot.choose(board)
        except Fault as fault:
            self._in_a_row += 1
            self._timeouts += fault.reason is FaultReason.TIMEOUT
            self.first_fault = self.first_fault or fault.detail
            raise
        self._in_a_row = 0
        return choice

    def close(self) -> None:
        return

    def __exit__(self, *_: object) -> None:
        self._bot.close()
