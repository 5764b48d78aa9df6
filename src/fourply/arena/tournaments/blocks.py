"""Grouping games so that few processes are started, and fewer still are alive at once.

A block seats a few entries as hosts, and lets the others visit them one at a time. A seat is given
up after its last game in the block, so a block never holds more than the hosts and one visitor.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any, NamedTuple

from fourply.arena.game import Game
from fourply.arena.limits import MoveLimits
from fourply.arena.play import play_game
from fourply.arena.seats import seat_for
from fourply.arena.tournaments.schedule import Booking, Slot
from fourply.players.spec import PlayerSpec

HOSTS = 7
_MOST_REMOTE_GAMES = 256  # it bounds what a cluster loses with a worker
_SHARES_PER_WORKER = 4  # blocks shrink as the work runs out, so that workers finish together


class Block(NamedTuple):
    specs: dict[str, PlayerSpec]  # the entries travel with the work
    bookings: list[Booking]


def blocks(
    bookings: Iterable[Booking],
    specs: Mapping[str, PlayerSpec],
    workers: int,
    *,
    local: bool = False,
) -> Iterator[Block]:
    """A `local` block reports each game as it ends, so it can be long and keep its hosts."""
    numbers = {name: number for number, name in enumerate(specs)}

    def place(booking: Booking) -> tuple[int, int, int]:
        host, visitor = sorted((numbers[booking.slot.x], numbers[booking.slot.o]))
        return host // HOSTS, visitor, host

    ordered = sorted(bookings, key=place)
    left = len(ordered)
    for _, same_hosts in groupby(ordered, key=lambda booking: place(booking)[0]):
        while taken := list(islice(same_hosts, _block_size(left, workers, local))):
            left -= len(taken)
            names = {name for slot, _, _ in taken for name in (slot.x, slot.o)}
            yield Block({name: specs[name] for name in names}, taken)


def _block_size(games_left: int, workers: int, local: bool) -> int:
    share = games_left // (_SHARES_PER_WORKER * workers) + 1
    return share if local else min(share, _MOST_REMOTE_GAMES)


@dataclass(frozen=True)
class PlayBlock:
    """A task that returns a block's games. In this process it also reports each one as it ends."""

    limits: MoveLimits
    report: Callable[[Slot, Game], None] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.limits,)  # `report` cannot be reached from another machine

    def __call__(self, block: Block) -> list[tuple[Slot, Game]]:
        seats = {name: seat_for(spec, self.limits) for name, spec in block.specs.items()}
        last_games = {name: slot for slot, _, _ in block.bookings for name in (slot.x, slot.o)}
        played = []
        try:
            for slot, opening, seed in block.bookings:
                game = play_game((seats[slot.x], seats[slot.o]), opening, seed)
                played.append((slot, game))
                if self.report:
                    self.report(slot, game)
                for name in (slot.x, slot.o):
                    if last_games[name] == slot:
                        seats.pop(name).close()
        finally:
            for seat in seats.values():
                seat.close()
        return played
