"""A player's place at an event: users' code in a worker, and everything else in this process."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple
from functools import cache, lru_cache
from typing import Protocol

from fourply.arena.limits import MoveLimits
from fourply.engine.errors import TimeLimitError
from fourply.game.board import Board, require_unfinished
from fourply.players.bots import make_bot
from fourply.players.choice import Bot, Choice
from fourply.players.spec import PlayerSpec
from fourply.workers.channel import encode
from fourply.workers.faults import Fault, Reason
from fourply.workers.worker import Worker

_HANDLER = "fourply.arena.bot_host:BotHost"

_choice_of = cache(Choice)


class Seat(Bot, Protocol):
    """A bot for many games. `begin` and `choose` raise `Fault`, and the seat outlives it."""

    def begin(self, seed: int) -> None:
        """Start a game, with no memory of any other."""

    def close(self) -> None: ...


def seat_for(spec: PlayerSpec, limits: MoveLimits) -> Seat:
    """A seat that holds nothing until its first game."""
    return (_WorkerSeat if spec.kind == "python" else _LocalSeat)(spec, limits)


@contextmanager
def open_bot(spec: PlayerSpec, limits: MoveLimits, seed: int = 0) -> Iterator[Seat]:
    """A bot for any spec. Loading and `choose` raise `Fault`, and the bot outlives a fault."""
    with closing(seat_for(spec, limits)) as seat:
        seat.begin(seed)
        yield seat


class _LocalSeat:
    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        self.name, self._spec, self._limits = spec.name, spec, limits
        self._bot: Bot | None = None

    def begin(self, seed: int) -> None:
        # Weights have no use for a seed, and their engine's answers owe nothing to its past.
        if self._bot is None or self._spec.kind != "weights":
            self._bot = make_bot(self._spec, seed, self._limits.search)

    def choose(self, board: Board) -> Choice:
        assert self._bot, "no game has begun"
        try:
            return self._bot.choose(board)
        except TimeLimitError as error:
            raise Fault(Reason.TIMEOUT, str(error)) from None

    def close(self) -> None:
        self._bot = None


class _WorkerSeat:
    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        self.name, self._spec, self._limits = spec.name, spec, limits
        self._seconds = limits.move_timeout + (spec.limits.seconds or limits.search.seconds or 0)
        self._worker: Worker | None = None
        self._known: Board | None = None  # the position that the worker holds
        self._seed = 0

    def begin(self, seed: int) -> None:
        self._seed, worker = seed, self._worker
        if not (worker and worker.alive and self._begin_in(worker)):
            self._restart()

    def choose(self, board: Board) -> Choice:
        worker = self._worker if self._worker and self._worker.alive else self._restart()
        move = worker.exchange(_request_for(require_unfinished(board), self._known), self._seconds)
        self._known = board
        # The worker has checked this, but the user's code can reach everything in the worker.
        if type(move) is not int or move not in board.legal_moves:
            self.close()
            raise Fault(Reason.ILLEGAL_MOVE, f"Its answer on {board!r} was not a legal move.")
        return _choice_of(move)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = self._known = None

    def _restart(self) -> Worker:
        self.close()
        spec, limits = self._spec, self._limits
        worker = Worker(_HANDLER, memory_mb=limits.memory_mb, output_kb=limits.output_kb)
        self._worker = worker
        entry = spec.source, spec.filename or spec.name, astuple(spec.limits)
        event = astuple(limits.search), limits.in_class
        worker.call("enter", *entry, *event, seconds=limits.load_timeout)
        self._begin_in(worker)
        return worker

    def _begin_in(self, worker: Worker) -> bool:
        return worker.call("begin", self._seed, seconds=self._limits.load_timeout) is True


def _request_for(board: Board, known: Board | None) -> bytes:
    """Only the new moves, if the board follows from the one that the worker holds."""
    moves = board.moves
    if known and known.geometry is board.geometry:
        earlier = known.moves
        if moves[: len(earlier)] == earlier:
            return _request_after(moves[len(earlier) :])
    return encode(("choose_anew", board.width, board.height, board.connect, *moves))


@lru_cache(maxsize=1024)
def _request_after(moves: tuple[int, ...]) -> bytes:
    return encode(("choose", *moves))
