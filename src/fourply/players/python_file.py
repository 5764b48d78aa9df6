"""A user's Python file, which plays by its `player`, its Kaggle agent or its `eval_fn`."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from fourply.game.board import Board, require_unfinished
from fourply.players.bot import Bot, Choice
from fourply.players.kaggle import ask_agent, find_agent
from fourply.players.limits import MoveLimits
from fourply.players.searcher import Searcher
from fourply.players.spec import PlayerSpec
from fourply.players.user_code import UserCode, UserCodeError
from fourply.search.limits import Limits
from fourply.support.classroom import library_locked


class IllegalChoiceError(UserCodeError):
    """A user's function chose a column that is full or off the board."""


class NonIntegerChoiceError(UserCodeError):
    """A user's function returned something other than a whole number."""


def python_bot(spec: PlayerSpec, limits: MoveLimits) -> Bot:
    if not limits.isolated:
        return PythonBot(spec, limits)
    from fourply.players.isolated import IsolatedBot  # a browser has no processes to import

    return IsolatedBot(spec, limits)


class PythonBot(Bot):
    """Runs the file in this process, afresh for each game."""

    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        self.name, self._spec, self._allowed = spec.name, spec, limits
        self._code: UserCode | None = None
        self._agent: Callable[..., object] | None = None

    def begin(self, seed: int | None) -> None:
        """The file's own choice of move comes first, unless the spec has a limit."""
        spec = self._spec
        self.close()
        if self._code:
            self._code.load(seed)
        else:
            kind = _ClassCode if self._allowed.in_class else UserCode
            self._code = kind(spec.bundle, seed=seed)
        code = self._code
        self._agent = None if code.defines("player") else find_agent(code.namespace)
        chooses = self._agent or code.defines("player")
        if chooses and spec.limits == Limits():
            return
        if chooses and not code.defines("eval_fn"):
            raise UserCodeError(
                f"{code.filename} chooses its own moves, and has no eval_fn for a limit to apply "
                "to. Leave the limit out."
            )
        if not code.defines("eval_fn"):
            raise code.missing("player", "eval_fn", "agent")
        self.searcher = Searcher(code, "alphabeta")
        self.limits = self.searcher.or_default(self._allowed.search_for(spec.limits))

    def choose(self, board: Board) -> Choice:
        if self.searcher:
            result = self.searcher.search(board, self.limits)
            return Choice(result.move, result)
        code, agent, mover = self._code, self._agent, require_unfinished(board).to_move
        assert code, "no game has begun"

        def call() -> str:
            return f"the agent on {board!r}" if agent else f"player({board!r}, {mover!r})"

        with code.running(call), library_locked() if self._allowed.in_class else nullcontext():
            answer = ask_agent(agent, board) if agent else code.function("player")(board, mover)
        return _checked(answer, board, 0 if agent else 1, code, call)

    def close(self) -> None:
        self._agent = self.searcher = None
        if self._code:
            self._code.unload()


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


def _checked(
    answer: Any, board: Board, first_column: int, code: UserCode, call: Callable[[], str]
) -> Choice:
    try:
        move = None if isinstance(answer, bool) else operator.index(answer) + 1 - first_column
    except TypeError:
        move = None
    if move is not None and move in board.legal_moves:
        return Choice(move)
    columns = ", ".join(str(column - 1 + first_column) for column in board.legal_moves)
    raise (NonIntegerChoiceError if move is None else IllegalChoiceError)(
        f"{code.filename}: {call()} returned {reprlib.repr(answer)}. It must return one of the "
        f"columns {columns}, as an int."
    )
