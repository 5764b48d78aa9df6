"""The players that specs stand for."""

from __future__ import annotations

import operator
import random
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fourply.game.board import Board, require_unfinished
from fourply.heuristics.heuristic import Heuristic
from fourply.heuristics.weights_file import parse_weights
from fourply.players.choice import Bot, Choice
from fourply.players.kaggle import ask_agent, find_agent
from fourply.players.levels import LevelBot
from fourply.players.perfect import PerfectBot
from fourply.players.searcher import Searcher
from fourply.players.spec import Kind, PlayerSpec
from fourply.players.user_code import UserCode, UserCodeError
from fourply.search.limits import Limits

_NO_LIMITS = Limits()


class IllegalChoiceError(UserCodeError):
    """A user's function chose a column that is full or off the board."""


class NonIntegerChoiceError(UserCodeError):
    """A user's function returned something other than a whole number."""


def make_bot(spec: PlayerSpec, seed: int | None = None, default: Limits = _NO_LIMITS) -> Bot:
    """A bot that plays the same moves for the same seed, unless it is limited by time.

    `default` limits a search whose spec has no limit. For a Python file this runs the file.
    """
    if spec.kind == "python":
        return code_bot(spec, UserCode(spec.source, spec.filename, seed), default)
    if spec.kind == "weights":
        searcher = Searcher(Heuristic(*parse_weights(spec.source)), "engine")
        return _search_bot(spec, searcher, default)
    return _BUILT_IN[spec.kind](spec, seed)


def code_bot(spec: PlayerSpec, code: UserCode, default: Limits = _NO_LIMITS) -> Bot:
    """The bot in a loaded file. Its own choice of move comes first, unless the spec has a limit."""
    chooser: Bot | None = None
    if code.defines("player"):
        chooser = FunctionBot(spec.name, code)
    elif agent := find_agent(code.namespace):
        chooser = KaggleBot(spec.name, code, agent)
    if chooser and spec.limits == _NO_LIMITS:
        return chooser
    if code.defines("eval_fn"):
        return _search_bot(spec, Searcher(code, "alphabeta"), default)
    if chooser:
        raise UserCodeError(
            f"{spec.filename} chooses its own moves, and has no eval_fn for a limit to apply to. "
            "Leave the limit out."
        )
    raise code.missing("player", "eval_fn", "agent")


class RandomBot:
    def __init__(self, spec: PlayerSpec, seed: int | None) -> None:
        self.name = spec.name
        self._random = random.Random(seed)

    def choose(self, board: Board) -> Choice:
        return Choice(self._random.choice(require_unfinished(board).legal_moves))


@dataclass(frozen=True)
class SearchBot:
    name: str
    searcher: Searcher
    limits: Limits

    def choose(self, board: Board) -> Choice:
        result = self.searcher.search(board, self.limits)
        return Choice(result.move, result, self.searcher.heuristic)


@dataclass(frozen=True)
class FunctionBot:
    """A user's `player(board, player)`, whose every answer is checked."""

    name: str
    code: UserCode

    def choose(self, board: Board) -> Choice:
        def call() -> str:
            return f"player({board!r}, {board.to_move!r})"

        mover, player = require_unfinished(board).to_move, self.code.function("player")
        with self.code.running(call):
            answer = player(board, mover)
        return _checked(answer, board, 1, self.code, call)


@dataclass(frozen=True)
class KaggleBot:
    """A user's `agent(observation, configuration)`, which counts columns from 0."""

    name: str
    code: UserCode
    agent: Callable[..., object]

    def choose(self, board: Board) -> Choice:
        def call() -> str:
            return f"the agent on {board!r}"

        require_unfinished(board)
        with self.code.running(call):
            answer = ask_agent(self.agent, board)
        return _checked(answer, board, 0, self.code, call)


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


def _search_bot(spec: PlayerSpec, searcher: Searcher, default: Limits) -> Bot:
    limits = default if spec.limits == _NO_LIMITS else spec.limits
    return SearchBot(spec.name, searcher, searcher.or_default(limits))


_BUILT_IN: dict[Kind, Callable[[PlayerSpec, int | None], Bot]] = {
    "random": RandomBot,
    "level": LevelBot,
    "perfect": PerfectBot,
}
