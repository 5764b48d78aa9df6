"""What every computer player offers. They are bots here, because a `Player` is a side."""

from __future__ import annotations

import pkgutil
from dataclasses import dataclass, field
from typing import Protocol, Self

from fourply.game.board import Board
from fourply.players.limits import IN_PROCESS, MoveLimits
from fourply.players.runner_up import Comparison
from fourply.players.searcher import Searcher
from fourply.players.spec import PlayerSpec
from fourply.search.limits import Limits
from fourply.search.result import SearchResult


@dataclass(frozen=True)
class Choice:
    """A legal move, and the reasons for it where the bot has any. It is plain data."""

    move: int
    result: SearchResult | None = None
    weights: str = field(default="", repr=False)  # that judged the move, as a weights file's text
    # A level has no one result. It values every column at one depth, and then misjudges them.
    values: dict[int, float] = field(default_factory=dict, repr=False)
    depth: int = 0


class Bot(Protocol):
    """Call `begin` before each game, `choose` for each move, and `close` after the last game.

    A `Fault` from the first two loses one game: the bot can still play the next.
    """

    name: str
    # A bot that only searches, in this process, shows how, so that its cost can be foreseen.
    searcher: Searcher | None = None
    limits: Limits = Limits()

    def begin(self, seed: int | None) -> None:
        """Forget earlier games. One seed gives the same moves, unless time limits them."""
        return

    def load(self) -> None:
        """Do now whatever `begin` leaves for the first move, to learn whether it works."""
        return

    def choose(self, board: Board) -> Choice:
        """A move for the side to move, or a `FourplyError`."""
        ...

    def comparison(self, board: Board) -> Comparison | None:
        """The move just chosen beside the runner-up, from a bot whose searcher is elsewhere."""
        return None

    def close(self) -> None:
        """Free what it holds. Closing twice does no harm."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def new_bot(spec: PlayerSpec, limits: MoveLimits) -> Bot:
    """A bot that starts no process, and runs no user's code, until its first game."""
    bot: Bot = pkgutil.resolve_name(spec.traits.factory)(spec, limits)
    return bot


def make_bot(spec: PlayerSpec, seed: int | None = None, limits: MoveLimits = IN_PROCESS) -> Bot:
    """A bot whose first game has begun."""
    bot = new_bot(spec, limits)
    bot.begin(seed)
    bot.load()
    return bot
