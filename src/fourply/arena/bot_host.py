"""The handler that plays a user's Python file. This runs in the worker."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import cache
from typing import Any

from fourply.arena.diagnosis import diagnose
from fourply.game.board import Board
from fourply.players.bots import SearchBot, code_bot
from fourply.players.choice import Bot
from fourply.players.spec import PlayerSpec
from fourply.players.user_code import UserCode, UserCodeError
from fourply.search.limits import Limits
from fourply.support.classroom import library_locked
from fourply.workers.leftovers import Leftovers

_empty_board = cache(Board)


class _ClassCode(UserCode):
    """A student's file. The library is locked while it runs, but not for the search around it."""

    def load(self, seed: int | None) -> None:
        with library_locked():
            super().load(seed)

    def function(self, name: str) -> Callable[..., Any]:
        own = super().function(name)

        def locked(*arguments: object) -> object:
            with library_locked():
                return own(*arguments)

        locked.__name__ = name
        return locked


class BotHost:
    _bot: Bot

    def __init__(self) -> None:
        self._code: UserCode | None = None
        self._board = Board()
        self._leftovers = Leftovers()

    def enter(
        self, source: str, filename: str, own: list[Any], default: list[Any], in_class: bool
    ) -> None:
        """Take the file, its spec's limits and the event's. Nothing runs yet."""
        self._spec = PlayerSpec("python", filename, Limits(*own), source, filename)
        self._default, self._in_class = Limits(*default), in_class

    def begin(self, seed: int) -> bool:
        """Run the file afresh, so that no game depends on which games this process saw before.

        False means that it left traces outside its own module, and needs a new process.
        """
        try:
            if self._code is None:
                kind = _ClassCode if self._in_class else UserCode
                self._code = kind(self._spec.source, self._spec.filename, seed)
            else:
                del self._bot
                self._code.unload()
                gc.collect()  # the last game's tables must not count against this game's memory
                gc.freeze()  # what survived belongs to libraries, and need not be scanned again
                if self._leftovers.found():
                    return False
                self._code.load(seed)
            self._bot = code_bot(self._spec, self._code, self._default)
        except UserCodeError as error:
            raise diagnose(error, self._spec.filename, self._spec.source) from None
        return True

    def choose_anew(self, width: int, height: int, connect: int, *moves: int) -> int:
        """The moves start from the empty board."""
        self._board = _empty_board(width=width, height=height, connect=connect)
        return self.choose(*moves)

    def choose(self, *moves: int) -> int:
        """The moves follow the last position asked about."""
        board = self._board
        for column in moves:
            board = board.play(column)
        self._board = board
        try:
            if self._in_class and not isinstance(self._bot, SearchBot):
                with library_locked():
                    return self._bot.choose(board).move
            return self._bot.choose(board).move
        except UserCodeError as error:
            raise diagnose(error, self._spec.filename, self._spec.source) from None
