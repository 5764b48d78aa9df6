"""A Python file that plays from a worker, within limits of time, memory and output."""

from __future__ import annotations

import logging
from contextlib import suppress
from dataclasses import astuple

from fourply.engine.engine import load_engine
from fourply.engine.scorer import load_solver
from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import STANDARD
from fourply.players.bot import Bot, Choice
from fourply.players.bundle import Bundle
from fourply.players.limits import MoveLimits, TimeBudget
from fourply.players.runner_up import Comparison, ExpectedLine
from fourply.players.spec import PlayerSpec
from fourply.players.unpacking import packed
from fourply.support.errors import FourplyError
from fourply.workers.faults import Fault, FaultReason
from fourply.workers.worker import Worker

_HANDLER = "fourply.players.bot_host:BotHost"
_log = logging.getLogger(__name__)


class IsolatedBot(Bot):
    """A fault ends its worker, and the next call starts another."""

    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        self.name, self._spec, self._limits = spec.name, spec, limits
        self._seconds = limits.move_timeout + (spec.limits.seconds or limits.search.seconds or 0)
        self._load_seconds, self._budget = limits.load_timeout, TimeBudget.within(self._seconds)
        self._worker: Worker | None = None
        self._seed: int | None = 0
        self._used_before, self._may_warn = 0.0, not limits.in_class

    @property
    def seconds_used(self) -> float:
        return self._used_before + (self._worker.seconds_used if self._worker else 0)

    def begin(self, seed: int | None) -> None:
        self._seed, worker = seed, self._worker
        if not (worker and worker.alive and self._begin_in(worker)):
            self._restart()

    def choose(self, board: Board) -> Choice:
        return self._ask(self._running_worker(), board, self._seconds, self._budget.overage_seconds)

    def comparison(self, board: Board) -> Comparison | None:
        """The move just chosen on this board beside the runner-up. It stands if this fails."""
        assert self._worker, "no move has been chosen"
        with suppress(Fault, FourplyError, TypeError, ValueError):
            seconds = self._seconds
            *lines, depth, is_shallower = self._worker.call("compare", seconds, seconds=seconds)
            chosen, runner_up = (
                ExpectedLine.of(board, (first, *later), float(value))
                for (first, *later), value in lines
            )
            return Comparison(chosen, runner_up, int(depth), bool(is_shallower))
        return None

    def close(self) -> None:
        if self._worker:
            self._used_before += self._worker.seconds_used
            self._worker.close()
        self._worker = None

    def _ask(self, worker: Worker, board: Board, seconds: float, overage_left: float) -> Choice:
        size = require_unfinished(board).width, board.height, board.connect
        _compile_for(self._spec.bundle, board)
        # The worker has checked this, but the user's code can reach everything in the worker.
        match worker.call("choose", overage_left, *size, *board.moves, seconds=seconds):
            case [move, str(note)] if type(move) is int and move in board.legal_moves:
                if note and self._may_warn:
                    self._may_warn = False
                    _log.warning("%s may fail on Kaggle. %s", self.name, note)
                return Choice(move)
        self.close()
        raise Fault(FaultReason.ILLEGAL_MOVE, f"Its answer on {board!r} was not a legal move.")

    def _running_worker(self) -> Worker:
        return self._worker if self._worker and self._worker.alive else self._restart()

    def _restart(self) -> Worker:
        self.close()
        spec, limits = self._spec, self._limits
        worker = Worker(
            _HANDLER,
            memory_mb=limits.memory_mb,
            output_kb=limits.output_kb,
            in_class=limits.in_class,
        )
        self._worker = worker
        entry = packed(spec.bundle), astuple(spec.limits)
        event = astuple(limits.search), limits.in_class, self._budget, bool(limits.kaggle)
        worker.call("enter", *entry, *event, seconds=limits.load_timeout)
        self._begin_in(worker)
        return worker

    def _begin_in(self, worker: Worker) -> bool:
        return worker.call("begin", self._seed, seconds=self._load_seconds) is True


def _compile_for(bundle: Bundle, board: Board) -> None:
    """Each kind of board has its own kernels. A move that needs them should only load them."""
    if board.geometry is STANDARD or not board.geometry.fits_kernels:
        return
    if bundle.mentions("Engine"):
        load_engine(board.geometry)
    if bundle.mentions("Solver"):
        load_solver(board.geometry)
