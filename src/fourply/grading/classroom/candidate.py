"""A student's `eval_fn` as a player, in a worker of its own."""

from __future__ import annotations

from time import monotonic

from fourply.arena.limits import MoveLimits
from fourply.arena.seats import seat_for
from fourply.game.board import Board
from fourply.grading.classroom.rubric import StrengthSettings
from fourply.players.choice import Choice
from fourply.players.spec import PlayerSpec
from fourply.search.limits import Limits
from fourply.workers.faults import Fault, Reason

_FAULTS_IN_A_ROW, _TIMEOUTS = 10, 2  # after which the code is plainly broken
_SHARE_FOR_A_MOVE = 0.05  # of all its time, so that a rubric with more allows deeper searches


class Candidate:
    """A seat that stops asking code that is plainly broken, or has used up its time."""

    def __init__(self, source: str, filename: str, settings: StrengthSettings) -> None:
        self.name, self._settings = filename, settings
        self._move_seconds = max(MoveLimits().move_timeout, _SHARE_FOR_A_MOVE * settings.seconds)
        self._seconds_left = settings.seconds
        # With a limit, a spec plays by the file's eval_fn, whatever else it defines.
        spec = PlayerSpec("python", filename, Limits(settings.depth), source, filename)
        self._seat = seat_for(spec, MoveLimits(move_timeout=self._move_seconds, in_class=True))
        self._first_fault = self._stopped = ""
        self._in_a_row = self._timeouts = 0

    @property
    def trouble(self) -> str:
        """Why it gave no move, if it ever did not."""
        return "\n\n".join(filter(None, (self._stopped, self._first_fault)))

    def begin(self, seed: int) -> None:
        """The file is not run afresh for each game, which would be slow for some."""

    def choose(self, board: Board) -> Choice:
        if self._seconds_left <= 0:
            self._stopped = (
                f"It used up its {self._settings.seconds:g} s, and lost all that was left."
            )
        elif self._in_a_row >= _FAULTS_IN_A_ROW or self._timeouts >= _TIMEOUTS:
            self._stopped = "It kept failing to give a move, and lost all that was left."
        if self._stopped:
            raise Fault(Reason.TIMEOUT, self._stopped)
        started = monotonic()
        try:
            choice = self._seat.choose(board)
        except Fault as fault:
            self._in_a_row += 1
            self._timeouts += fault.reason is Reason.TIMEOUT
            self._first_fault = self._first_fault or fault.detail
            raise
        finally:
            # Any more than a move is allowed was a closed laptop or a Ctrl-Z.
            self._seconds_left -= min(monotonic() - started, self._move_seconds)
        self._in_a_row = 0
        return choice

    def close(self) -> None:
        self._seat.close()
