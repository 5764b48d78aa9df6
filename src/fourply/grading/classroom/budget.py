"""A bot that is no longer asked once it is plainly broken, or has used up its time."""

from __future__ import annotations

from time import monotonic

from fourply.game.board import Board
from fourply.game.geometry import STANDARD
from fourply.grading.classroom.rubric import StrengthSettings
from fourply.players.bot import Bot, Choice, new_bot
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
    """`begin` is not passed on: running the file afresh for each game would be slow for some."""

    def __init__(self, spec: PlayerSpec, seconds: float) -> None:
        self.name, self._seconds, self._seconds_left = spec.name, seconds, seconds
        self._move_seconds = max(MoveLimits.move_timeout, _SHARE_FOR_A_MOVE * seconds)
        self._bot = new_bot(spec, MoveLimits(move_timeout=self._move_seconds, in_class=True))
        self._first_fault = self._stopped = ""
        self._in_a_row = self._timeouts = 0

    @property
    def trouble(self) -> str:
        """Why it gave no move, if it ever did not."""
        return "\n\n".join(filter(None, (self._stopped, self._first_fault)))

    def choose(self, board: Board) -> Choice:
        if self._seconds_left <= 0:
            self._stopped = f"It used up its {self._seconds:g} s, and lost all that was left."
        elif self._in_a_row >= _FAULTS_IN_A_ROW or self._timeouts >= _TIMEOUTS:
            self._stopped = "It kept failing to give a move, and lost all that was left."
        if self._stopped:
            raise Fault(FaultReason.TIMEOUT, self._stopped)
        started = monotonic()
        try:
            choice = self._bot.choose(board)
        except Fault as fault:
            self._in_a_row += 1
            self._timeouts += fault.reason is FaultReason.TIMEOUT
            self._first_fault = self._first_fault or fault.detail
            raise
        finally:
            # Any more than a move is allowed was a closed laptop or a Ctrl-Z.
            self._seconds_left -= min(monotonic() - started, self._move_seconds)
        self._in_a_row = 0
        return choice

    def close(self) -> None:
        self._bot.close()
