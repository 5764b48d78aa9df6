"""What the adapters share: a player spec as a chooser of 0-based columns."""

from __future__ import annotations

from collections.abc import Callable

from fourply.game.board import Board
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player
from fourply.search.limits import Limits
from fourply.support.errors import InputError


def chooser(player: str, seed: int | None) -> Callable[[Board], int]:
    if not isinstance(player, str):
        raise InputError(
            f'A player is a spec such as "strong@depth=8" or "mine.toml", not {player!r:.60}.'
        )
    bot = make_bot(parse_player(player, travels=False), seed)
    if bot.searcher and bot.searcher.heuristic:
        bot.searcher.search(Board(), Limits(depth=1))  # loads the engine before any clock runs
    return lambda board: bot.choose(board).move - 1
