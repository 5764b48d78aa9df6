"""The handler that searches with a student's `eval_fn`. This runs in the worker."""

from __future__ import annotations

from fourply.arena.diagnosis import diagnose
from fourply.game.board import Board
from fourply.players.user_code import UserCode, UserCodeError
from fourply.search.runners import alphabeta
from fourply.support.classroom import library_locked


class EvaluationHost:
    """The library is locked while the student's code runs, and open for the search around it."""

    def load(self, source: str, filename: str) -> None:
        self._source, self._filename = source, filename
        try:
            with library_locked():
                self._code = UserCode(source, filename, seed=0)
            self._eval_fn = self._code.function("eval_fn")
        except UserCodeError as error:
            raise diagnose(error, filename, source) from None

    def choose(self, moves: list[int], depth: int) -> int:
        def eval_fn(board: Board, max_player: str, player_up: str) -> float:
            with library_locked():
                value: float = self._eval_fn(board, max_player, player_up)
                return value

        try:
            with self._code.running():
                return alphabeta(Board(moves), eval_fn, depth).move
        except UserCodeError as error:
            raise diagnose(error, self._filename, self._source) from None
