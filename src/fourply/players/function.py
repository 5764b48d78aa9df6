"""A function in the caller's own program as a player."""

from __future__ import annotations

import inspect
import random
import reprlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from fourply.game.board import Board
from fourply.game.errors import ColumnFullError, NoSuchColumnError
from fourply.players.bot import Bot, Choice
from fourply.players.kaggle import are_agent_parameters, configuration_of, observation_of, takes
from fourply.players.kinds import PlayerKind
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec
from fourply.support.errors import InputError, whole_number

COUNT_FROM_ONE = "Columns count from 1. If yours count from 0, as argmax does, add 1."

_KIND = PlayerKind(f"{__name__}:FunctionBot")


@dataclass(frozen=True)
class FunctionSpec(PlayerSpec):
    """Unlike other specs it cannot be typed, and cannot travel to another process."""

    function: Callable[..., object] = field(kw_only=True, repr=False)

    @property
    def traits(self) -> PlayerKind:
        return _KIND


def function_spec(function: Callable[..., object]) -> FunctionSpec:
    name = name_of(function)
    if takes(function, 2):
        return FunctionSpec("function", name, function=function)
    if takes(function, 3):
        raise InputError(
            f"{name} takes three arguments, like an eval_fn, but a player takes (board, player) "
            "and returns a column. Put a search round it: "
            "lambda board, player: fp.alphabeta(board, eval_fn, 4).move"
        )
    raise InputError(
        f"{name} cannot be called with (board, player). A player takes those two and returns a "
        "column. For a function that takes an array of boards, give fp.accuracy its layout, "
        'such as layout="mover".'
    )


class FunctionBot(Bot):
    """It never forfeits. Its author is there to see an error, which says more than a lost game."""

    def __init__(self, spec: FunctionSpec, limits: MoveLimits) -> None:
        self.name, self._function = spec.name, spec.function
        self._is_agent = _is_agent(spec.function)

    def begin(self, seed: int | None) -> None:
        seed_generators(seed)

    def choose(self, board: Board) -> Choice:
        first = 0 if self._is_agent else 1  # what the function calls the left column
        try:
            answer = self._function(*self._arguments(board))
        except Exception as error:
            error.add_note(f"Fourply had called {self._call(board)}.")
            raise
        try:
            number = whole_number(answer, "A move", -sys.maxsize)
        except (InputError, TypeError):  # an array of several numbers raises the second
            number = None
        legal = [move - 1 + first for move in board.legal_moves]
        if number is not None and number in legal:
            return Choice(number + 1 - first)
        message = (
            f"{self._call(board)} returned {reprlib.repr(answer) if number is None else number}. "
            f"It must return one of the columns {', '.join(map(str, legal))}, as an int."
        )
        if number is None:
            raise NoSuchColumnError(message)
        kind = ColumnFullError if 0 <= number - first < board.width else NoSuchColumnError
        is_one_short = not self._is_agent and number + 1 in legal
        raise kind(f"{message} {COUNT_FROM_ONE}" if is_one_short else message)

    def _arguments(self, board: Board) -> tuple[object, object]:
        if self._is_agent:
            return observation_of(board), configuration_of(board)
        return board, board.to_move

    def _call(self, board: Board) -> str:
        if self._is_agent:
            return f"{self.name}, as a Kaggle agent, on {board!r}"
        return f"{self.name}({board!r}, {board.to_move!r})"


def _is_agent(function: Callable[..., object]) -> bool:
    """Only its parameters' names tell a Kaggle agent from a player: both take two arguments."""
    try:
        names = [*inspect.signature(function).parameters]
    except ValueError:  # a function written in C need not say
        return False
    return are_agent_parameters(names[:2])


def name_of(function: Any) -> str:
    """Never its repr, which for a network runs to pages."""
    function = getattr(function, "func", function)  # inside a partial
    name = function.__name__ if inspect.isroutine(function) else type(function).__name__
    return name.strip("<>")


def seed_generators(seed: int | None) -> None:
    """As for a Python file, so that one seed gives the same moves from a file and from memory."""
    import numpy as np

    if seed is not None:
        random.seed(seed)
        np.random.seed(seed % 2**32)


@contextmanager
def generators_restored() -> Iterator[None]:
    """Without this, a training loop that scores each epoch would shuffle the same way each time."""
    import numpy as np

    plain, numpys = random.getstate(), np.random.get_state(legacy=False)
    try:
        yield
    finally:
        random.setstate(plain)
        np.random.set_state(numpys)
