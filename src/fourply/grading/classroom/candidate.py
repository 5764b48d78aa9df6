"""A student's `eval_fn` as a player, in a worker of its own."""

from __future__ import annotations

from time import monotonic

from fourply.arena.faults import Fault, Reason
from fourply.arena.limits import MoveLimits
from fourply.arena.workers.worker import Worker
from fourply.game.board import Board
from fourply.grading.classroom.rubric import Trial
from fourply.players.choice import Choice

_HANDLER = "fourply.grading.classroom.evaluation_host:EvaluationHost"
_LIMITS = MoveLimits()
_FAULTS_IN_A_ROW, _TIMEOUTS = 10, 2  # after which the code is plainly broken
_SHARE_FOR_A_MOVE = 0.05  # of the trial's time, so that a rubric with more allows deeper searches


class Candidate:
    """A seat that stops asking code that is plainly broken, or has used up its time."""

    def __init__(self, source: str, filename: str, trial: Trial) -> None:
        self.name, self._source, self._trial = filename, source, trial
        self._move_seconds = max(_LIMITS.move_timeout, _SHARE_FOR_A_MOVE * trial.seconds)
        self._seconds_left = trial.seconds
        self._worker: Worker | None = None
        self._first_fault = self._stopped = ""
        self._in_a_row = self._timeouts = 0

    @property
    def trouble(self) -> str:
        """Why it gave no move, if it ever did not."""
        return "\n\n".join(filter(None, (self._stopped, self._first_fault)))

    def begin(self, seed: int) -> None:
        """An evaluation needs no seed, and may keep what it has worked out."""

    def choose(self, board: Board) -> Choice:
        if self._seconds_left <= 0:
            self._stopped = f"It used up its {self._trial.seconds:g} s, and lost all that was left."
        elif self._in_a_row >= _FAULTS_IN_A_ROW or self._timeouts >= _TIMEOUTS:
            self._stopped = "It kept failing to give a move, and lost all that was left."
        if self._stopped:
            raise Fault(Reason.TIMEOUT, self._stopped)
        try:
            move = self._ask(board)
        except Fault as fault:
            self._in_a_row += 1
            self._timeouts += fault.reason is Reason.TIMEOUT
            self._first_fault = self._first_fault or fault.detail
            raise
        self._in_a_row = 0
        return Choice(move)

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _ask(self, board: Board) -> int:
        if not (self._worker and self._worker.alive):
            self._worker = Worker(
                _HANDLER, memory_mb=_LIMITS.memory_mb, output_kb=_LIMITS.output_kb
            )
            self._call("load", self._source, self.name, seconds=_LIMITS.load_timeout)
        move = self._call("choose", board.moves, self._trial.depth, seconds=self._move_seconds)
        # The student's code can reach everything in the worker, its answers included.
        if type(move) is not int or move not in board.legal_moves:
            raise Fault(Reason.ILLEGAL_MOVE, f"Its answer on {board!r} was not a legal move.")
        return move

    def _call(self, method: str, *arguments: object, seconds: float) -> object:
        assert self._worker
        started = monotonic()
        try:
            return self._worker.call(method, *arguments, seconds=seconds)
        finally:
            # Any more than the call was allowed was a closed laptop or a Ctrl-Z.
            self._seconds_left -= min(monotonic() - started, seconds)
