"""A user's Python file, which plays by its `player`, its Kaggle agent or its `eval_fn`."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from fourply.game.board import Board, require_unfinished
from fourply.players.bot import Bot, Choice
from fourply.players.kaggle import (
    Agent,
    argument_count,
    arguments_for,
    find_agent,
    is_plainly_agent,
    last_callable,
)
from fourply.players.kaggle_code import KaggleCode
from fourply.players.kaggle_notes import NO_AGENT, ONLY_INT, note_on_loading, note_on_move
from fourply.players.limits import KAGGLE_BUDGET, MoveLimits, TimeBudget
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
    if limits.kaggle:
        from fourply.players.kaggle_bot import KaggleBot

        return KaggleBot(spec, limits, limits.kaggle)
    if not limits.isolated:
        return PythonBot(spec, limits)
    from fourply.players.isolated import IsolatedBot  # a browser has no processes to import

    return IsolatedBot(spec, limits)


class PythonBot(Bot):
    """Runs the file in this process, afresh for each game. An agent is shown the `budget`."""

    def __init__(
        self, spec: PlayerSpec, limits: MoveLimits, budget: TimeBudget = KAGGLE_BUDGET
    ) -> None:
        self.name, self._spec, self._allowed = spec.name, spec, limits
        self._code: UserCode | None = None
        self._agent: Agent | None = None
        self._budget, self.overage_left = budget, budget.overage_seconds
        self._as_kaggle, self.kaggle_note = bool(limits.kaggle), ""

    def begin(self, seed: int | None) -> None:
        """The file's own choice of move comes first, unless the spec has a limit."""
        spec = self._spec
        self.close()
        if self._code:
            self._code.load(seed)
        else:
            kinds = (KaggleCode, _KaggleClassCode) if self._as_kaggle else (UserCode, _ClassCode)
            self._code = kinds[self._allowed.in_class](spec.bundle, seed=seed)
        code, as_kaggle = self._code, self._as_kaggle
        self._agent = agent = find_agent(code.namespace, as_kaggle=as_kaggle)
        self._helpers_at_start = code.helpers_imported
        if agent and spec.limits == Limits():
            self.kaggle_note = note_on_loading(code, spec.bundle, agent, as_kaggle=as_kaggle)
        elif as_kaggle:
            self.kaggle_note = NO_AGENT
        if (agent or code.defines("player")) and spec.limits == Limits():
            return
        plainly_chooses = code.defines("player") or is_plainly_agent(code.namespace, agent)
        if plainly_chooses and not code.defines("eval_fn"):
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
        code, mover = self._code, require_unfinished(board).to_move
        assert code, "no game has begun"
        if self._agent:
            return self._ask_agent(self._agent, code, board)

        def call() -> str:
            return f"player({board!r}, {mover!r})"

        with code.running(call), self._lock():
            answer = code.function("player")(board, mover)
        return _checked(answer, board, 1, code, call)

    def close(self) -> None:
        self._agent = self.searcher = None
        if self._code:
            self._code.unload()

    def _ask_agent(self, agent: Agent, code: UserCode, board: Board) -> Choice:
        def call() -> str:
            if is_plainly_agent(code.namespace, agent):
                return f"the agent on {board!r}"
            name, _ = last_callable(code.namespace)
            return f"{name} on {board!r} (it is last in the file, so it is taken as a Kaggle agent)"

        arguments = arguments_for(board, self._budget, self.overage_left, code.path)
        with code.running(call), self._lock():
            answer = agent(*arguments[: argument_count(agent, as_kaggle=self._as_kaggle)])
        self.kaggle_note = self.kaggle_note or note_on_move(code, answer, self._helpers_at_start)
        if self._as_kaggle and answer is None:
            answer = 0  # the default of Kaggle's action
        if self._as_kaggle and not isinstance(answer, int):
            fix = "Put the agent after this class." if isinstance(agent, type) else ONLY_INT
            raise NonIntegerChoiceError(
                f"{code.filename}: {call()} returned {reprlib.repr(answer)}. {fix}"
            )
        return _checked(answer, board, 0, code, call)

    def _lock(self) -> AbstractContextManager[None]:
        return library_locked() if self._allowed.in_class else nullcontext()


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


class _KaggleClassCode(_ClassCode, KaggleCode):
    """A student's file, loaded as on Kaggle."""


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
