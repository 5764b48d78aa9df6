"""The player that never errs."""

from __future__ import annotations

from fourply.engine.errors import TimeLimitError
from fourply.engine.scorer import load_solver
from fourply.engine.solver import shared_solver
from fourply.game.board import Board
from fourply.players.bot import Bot, Choice
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec
from fourply.workers.faults import Fault, FaultReason

DEFAULT_SECONDS = 20.0  # with the book, no 7x6 position takes more than a few


class OutOfReachError(Fault, TimeLimitError):
    """The solver ran out of time, which loses a game as any other timeout does."""


class PerfectBot(Bot):
    """Takes the fastest win or the slowest loss, or says that it cannot find it."""

    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        self.name = spec.name
        self._seconds = spec.limits.seconds or DEFAULT_SECONDS
        self._solver = shared_solver()
        load_solver()  # before any clock runs

    def choose(self, board: Board) -> Choice:
        try:
            return Choice(self._solver.best_move(board, seconds=self._seconds))
        except TimeLimitError:
            raise OutOfReachError(
                FaultReason.TIMEOUT,
                f"This {board.geometry} position is out of perfect's reach: it was not solved in "
                f"{self._seconds:g} s. Use level-10, or allow longer with perfect@seconds=600.",
            ) from None
