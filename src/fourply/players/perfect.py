"""The player that never errs."""

from __future__ import annotations

from fourply.engine.errors import TimeLimitError
from fourply.engine.solver import shared_solver
from fourply.game.board import Board
from fourply.players.choice import Choice
from fourply.players.spec import PlayerSpec

DEFAULT_SECONDS = 20.0  # with the book, no 7x6 position takes more than a few


class PerfectBot:
    """Takes the fastest win or the slowest loss, or says that it cannot find it."""

    def __init__(self, spec: PlayerSpec, seed: int | None) -> None:
        self.name = spec.name
        self._seconds = spec.limits.seconds or DEFAULT_SECONDS
        self._solver = shared_solver()

    def choose(self, board: Board) -> Choice:
        try:
            return Choice(self._solver.best_move(board, seconds=self._seconds))
        except TimeLimitError:
            raise TimeLimitError(
                f"This {board.geometry} position is out of perfect's reach: it was not solved in "
                f"{self._seconds:g} s. Use level-10, or allow longer with perfect@seconds=600."
            ) from None
