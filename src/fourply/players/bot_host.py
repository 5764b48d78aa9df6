"""The worker's side of an `IsolatedBot`."""

from __future__ import annotations

import gc
from dataclasses import replace
from functools import reduce
from typing import Any

from fourply.game.board import Board
from fourply.players.diagnosis import diagnose
from fourply.players.limits import MoveLimits, TimeBudget
from fourply.players.python_file import PythonBot
from fourply.players.runner_up import compare
from fourply.players.spec import PlayerSpec
from fourply.players.unpacking import unpacked
from fourply.players.user_code import UserCodeError
from fourply.search.limits import Limits
from fourply.workers.leftovers import Leftovers


class BotHost:
    def __init__(self) -> None:
        self._board, self._has_run = Board(), False

    def enter(
        self,
        bundle: list[Any],
        own: list[Any],
        default: list[Any],
        in_class: bool,
        seconds: list[float],
        as_kaggle: bool,
    ) -> None:
        """Take the bundle, its spec's limits and the event's. Nothing runs yet."""
        spec = PlayerSpec.of(unpacked(bundle), Limits(*own))
        budget = TimeBudget(*seconds)
        kaggle = budget if as_kaggle else None
        limits = MoveLimits(search=Limits(*default), in_class=in_class, kaggle=kaggle)
        self._bot = PythonBot(spec, limits, budget)
        self._leftovers = Leftovers()

    def begin(self, seed: int | None) -> bool:
        """False means that the last game left traces, so that this one needs a new process."""
        if self._has_run:
            self._bot.close()
            gc.collect()  # the last game's tables must not count against this game's memory
            gc.freeze()  # what survived belongs to libraries, and need not be scanned again
            if self._leftovers.found():
                return False
        self._has_run = True
        try:
            self._bot.begin(seed)
        except UserCodeError as error:
            raise diagnose(error) from None
        return True

    def choose(
        self, overage_left: float, width: int, height: int, connect: int, *moves: int
    ) -> tuple[int, str]:
        """The move, and any reason why the file might fail on Kaggle."""
        self._bot.overage_left = overage_left
        last = self._board  # usually two moves behind, which saves replaying the game
        size = last.width, last.height, last.connect
        if size != (width, height, connect) or moves[: last.ply] != last.moves:
            last = Board(width=width, height=height, connect=connect)
        self._board = reduce(Board.play, moves[last.ply :], last)
        try:
            self._choice = self._bot.choose(self._board)
        except UserCodeError as error:
            raise diagnose(error) from None
        return self._choice.move, self._bot.kaggle_note

    def compare(self, seconds: float) -> list[Any] | None:
        """The last move's line and the runner-up's, if an eval_fn chose among several moves."""
        result, searcher, limits = self._choice.result, self._bot.searcher, self._bot.limits
        if not (result and searcher and len(self._board.legal_moves) > 1):
            return None
        limits = replace(limits, seconds=min(limits.seconds or seconds, seconds))
        if found := compare(self._board, result, searcher, limits):
            lines = ([line.moves, str(float(line.value))] for line in found[:2])  # JSON has no inf
            return [*lines, found.depth, found.is_shallower]
        return None
