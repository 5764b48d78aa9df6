"""The players that specs stand for."""

from __future__ import annotations

import operator
import random
import reprlib
from collections.abc import Callable
from dataclasses import dataclass

from fourply.game.board import Board, require_unfinished
from fourply.game.errors import IllegalMoveError
from fourply.heuristics.heuristic import Heuristic
from fourply.heuristics.weights_file import parse_weights
from fourply.players.choice import Bot, Choice
from fourply.players.levels import LevelBot
from fourply.players.perfect import PerfectBot
from fourply.players.searcher import Searcher
from fourply.players.spec import Kind, PlayerSpec
from fourply.players.user_code import UserCode, UserCodeError
from fourply.search.limits import Limits


def make_bot(spec: PlayerSpec, seed: int | None = None) -> Bot:
    """A bot that plays the same moves for the same seed, unless it is limited by time.

    For a Python file this runs the file.
    """
    return _MAKERS[spec.kind](spec, seed)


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
        call = f"player({board!r}, {require_unfinished(board).to_move!r})"
        player = self.code.function("player")
        with self.code.running(call):
            move = player(board, board.to_move)
        try:
            board.play(move)
        except IllegalMoveError as error:
            raise UserCodeError(
                f"{self.code.filename}: {call} returned {reprlib.repr(move)}. It must return one "
                f"of the columns {', '.join(map(str, board.legal_moves))}, as an int."
            ) from error
        return Choice(operator.index(move))


def _search_bot(spec: PlayerSpec, searcher: Searcher) -> Bot:
    return SearchBot(spec.name, searcher, searcher.or_default(spec.limits))


def _weights_bot(spec: PlayerSpec, seed: int | None) -> Bot:
    return _search_bot(spec, Searcher(Heuristic(*parse_weights(spec.source)), "engine"))


def _python_bot(spec: PlayerSpec, seed: int | None) -> Bot:
    code = UserCode(spec.source, spec.filename, seed)
    if code.defines("player") and spec.limits == Limits():
        return FunctionBot(spec.name, code)
    if code.defines("eval_fn"):
        return _search_bot(spec, Searcher(code, "alphabeta"))
    if code.defines("player"):
        raise UserCodeError(
            f"{spec.filename} chooses its own moves, and has no eval_fn for a limit to apply to. "
            "Leave the limit out."
        )
    raise code.missing("player", "eval_fn")


_MAKERS: dict[Kind, Callable[[PlayerSpec, int | None], Bot]] = {
    "random": RandomBot,
    "level": LevelBot,
    "perfect": PerfectBot,
    "weights": _weights_bot,
    "python": _python_bot,
}
