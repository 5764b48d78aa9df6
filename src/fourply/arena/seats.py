"""A player's place at an event: users' code in a worker, and everything else in this process."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from fourply.arena.limits import MoveLimits
from fourply.players.bots import make_bot
from fourply.players.choice import Bot
from fourply.players.spec import PlayerSpec


@contextmanager
def open_bot(spec: PlayerSpec, limits: MoveLimits, seed: int = 0) -> Iterator[Bot]:
    """A bot for any spec. Loading and `choose` raise `Fault`, and the bot outlives a fault."""
    yield make_bot(spec, seed)
