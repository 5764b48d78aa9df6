"""The workers that play Python files, kept between moves."""

from __future__ import annotations

import threading
from typing import NamedTuple

from fourply.arena.limits import MoveLimits
from fourply.arena.seats import Seat, seat_for
from fourply.game.board import Board
from fourply.players.choice import Choice
from fourply.players.spec import PlayerSpec

MOVE_LIMITS = MoveLimits(move_timeout=10, load_timeout=10)
_MOST_IDLE = 4


class _Idle(NamedTuple):
    seat: Seat
    spec: PlayerSpec
    board: Board  # after its last move

    def is_in_game(self, board: Board) -> bool:
        return self.board.geometry is board.geometry and self.board.moves == board.moves[:-1]


class Seating:
    """A file is run afresh unless the position follows its own last move, as in the arena."""

    def __init__(self) -> None:
        self._idle: list[_Idle] = []
        self._lock = threading.Lock()
        self._room = _MOST_IDLE

    def choose(self, spec: PlayerSpec, board: Board, seed: int) -> Choice:
        idle = self._take(spec, board)
        seat = idle.seat if idle else seat_for(spec, MOVE_LIMITS)
        try:
            if not (idle and idle.is_in_game(board)):
                seat.begin(seed)
            choice = seat.choose(board)
        except BaseException:
            seat.close()
            raise
        with self._lock:
            self._idle.append(_Idle(seat, spec, board.play(choice.move)))
        self._trim()
        return choice

    def close(self) -> None:
        self._room = 0
        self._trim()

    def _take(self, spec: PlayerSpec, board: Board) -> _Idle | None:
        """The worker that is in this game, or else the oldest, once there are enough of them."""
        with self._lock:
            suitable = [idle for idle in self._idle if idle.spec == spec]
            spare = suitable[0] if suitable and len(self._idle) >= self._room else None
            found = next((idle for idle in suitable if idle.is_in_game(board)), spare)
            if found:
                self._idle.remove(found)
            return found

    def _trim(self) -> None:
        with self._lock:
            surplus = [self._idle.pop(0) for _ in range(len(self._idle) - self._room)]
        for idle in surplus:
            idle.seat.close()
