"""The bots that play users' code, kept between their moves."""

from __future__ import annotations

from fourply.game.board import Board
from fourply.players.bot import Bot, Choice, make_bot
from fourply.players.limits import MoveLimits
from fourply.players.runner_up import Comparison
from fourply.players.spec import PlayerSpec

MOVE_LIMITS = MoveLimits(move_timeout=10, load_timeout=10)
_MOST_WAITING = 4


class RunningGames:
    """A file is run afresh unless the position follows its own last move, as in the arena.

    Requests may overlap, so a bot changes hands only by one `pop` or one `setdefault`.
    """

    def __init__(self) -> None:
        self._waiting: dict[object, Bot] = {}  # by spec and position, the oldest first
        self._room = _MOST_WAITING

    def choose(
        self, spec: PlayerSpec, board: Board, seed: int, *, compare: bool = False
    ) -> tuple[Choice, Comparison | None]:
        """The move, and if asked for, how an eval_fn ranks it against the runner-up."""
        waiting = self._waiting.pop((spec, board.geometry, board.moves[:-1]), None)
        bot = waiting or make_bot(spec, seed, MOVE_LIMITS)
        try:
            choice, comparison = bot.choose(board), None
            if compare and not board.play(choice.move).is_over:
                comparison = bot.comparison(board)
        except BaseException:
            bot.close()
            raise
        game = spec, board.geometry, (*board.moves, choice.move)
        if self._waiting.setdefault(game, bot) is not bot:
            bot.close()
        self._trim()
        return choice, comparison

    def close(self) -> None:
        self._room = 0
        self._trim()

    def _trim(self) -> None:
        for game in list(self._waiting)[: -self._room or None]:
            if bot := self._waiting.pop(game, None):
                bot.close()
