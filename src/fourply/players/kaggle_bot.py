"""A Python file that plays within Kaggle's time budget."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from fourply.game.board import Board
from fourply.players.bot import Choice
from fourply.players.isolated import IsolatedBot
from fourply.players.limits import MoveLimits, TimeBudget
from fourply.players.spec import PlayerSpec
from fourply.workers.faults import Fault, FaultReason


class KaggleBot(IsolatedBot):
    """Each game has a new process, and its first move pays for loading the file."""

    def __init__(self, spec: PlayerSpec, limits: MoveLimits, budget: TimeBudget) -> None:
        super().__init__(spec, limits)
        self._budget, self._overage_left = budget, budget.overage_seconds
        self._load_seconds = sum(budget)
        self._last_moves: tuple[int, ...] | None = None
        self._unpaid = 0.0  # seconds of loading that no move has paid for yet

    def begin(self, seed: int | None) -> None:
        self.close()
        self._seed, self._last_moves, self._unpaid = seed, None, 0.0

    def load(self) -> None:
        before = self.seconds_used
        with self._explaining_timeouts():
            self._running_worker()
        self._unpaid += self.seconds_used - before

    def choose(self, board: Board) -> Choice:
        # A position that does not follow the agent's last move is another game, as in `accuracy`.
        if board.moves[:-1] != self._last_moves:
            self._overage_left = self._budget.overage_seconds
        before = self.seconds_used - self._unpaid
        self._last_moves, self._unpaid = None, 0.0
        with self._explaining_timeouts():
            worker = self._running_worker()
            seconds = self._budget.act_seconds + self._overage_left - (self.seconds_used - before)
            choice = self._ask(worker, board, seconds, self._overage_left)
            over = max(0, self.seconds_used - before - self._budget.act_seconds)
            if over > self._overage_left:
                raise Fault(FaultReason.TIMEOUT, "Its answer came too late.")
        self._overage_left -= over
        self._last_moves = (*board.moves, choice.move)
        return choice

    @contextmanager
    def _explaining_timeouts(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            if fault.reason is not FaultReason.TIMEOUT:
                raise
            act, overage = self._budget
            message = (
                f"It ran out of time. Kaggle gives {act:g} s a move, and {overage:g} s of overage "
                f"for the whole game, of which {self._overage_left:.1f} s were left. Loading "
                "counts as part of the first move."
            )
            raise Fault(fault.reason, message, fault.evidence) from None
