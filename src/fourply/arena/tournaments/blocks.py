"""Grouping games so that few processes are started, and fewer still are alive at once.

A block keeps a few entries loaded as hosts, and the others visit them one at a time. A bot is
closed after its last game in the block, so a block never holds more than the hosts and one visitor.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, islice

from fourply.arena.play import Block, PlannedGame
from fourply.players.spec import PlayerSpec
from fourply.workers.open_files import most_processes

MOST_HOSTS = 7
_MOST_REMOTE_GAMES = 256  # it bounds what a cluster loses with a worker
_SHARES_PER_WORKER = 4  # blocks shrink as the work runs out, so that workers finish together


def blocks(
    plan: Iterable[PlannedGame],
    specs: Mapping[str, PlayerSpec],
    workers: int,
    *,
    local: bool = False,
) -> Iterator[Block]:
    """A `local` block reports each game as it ends, so it can be long and keep its hosts."""
    numbers = {name: number for number, name in enumerate(specs)}
    # Beside the hosts there is a visitor, who takes the room of two while it starts.
    hosts = max(1, min(MOST_HOSTS, most_processes() // workers - 2)) if local else MOST_HOSTS

    def place(planned: PlannedGame) -> tuple[int, int, int]:
        host, visitor = sorted((numbers[planned.x], numbers[planned.o]))
        return host // hosts, visitor, host

    ordered = sorted(plan, key=place)
    left = len(ordered)
    for _, same_hosts in groupby(ordered, key=lambda planned: place(planned)[0]):
        while taken := list(islice(same_hosts, _block_size(left, workers, local))):
            left -= len(taken)
            yield Block({name: specs[name] for game in taken for name in (game.x, game.o)}, taken)


def _block_size(games_left: int, workers: int, local: bool) -> int:
    share = games_left // (_SHARES_PER_WORKER * workers) + 1
    return share if local else min(share, _MOST_REMOTE_GAMES)
