"""The names under which a class's results are published."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, product
from typing import NamedTuple

from fourply.arena.game import Game
from fourply.arena.statistics.ratings import Standing

_COLOURS = (
    "Aqua Azure Beige Blue Bronze Cobalt Copper Crimson Cyan Golden Green Lilac Magenta Maroon "
    "Mauve Navy Ochre Orange Pink Purple Sapphire Silver Teal Turquoise"
)
_ANIMALS = (
    "Alpaca Badger Beaver Bison Cheetah Condor Dolphin Falcon Ferret Gazelle Gecko Giraffe Heron "
    "Ibex Iguana Jaguar Kestrel Koala Lemur Llama Lynx Marmot Meerkat Moose Narwhal Ocelot Octopus "
    "Osprey Otter Panda Pelican Penguin Puffin Puma Salmon Squirrel Tiger Toucan Walrus Zebra"
)


def new_aliases(names: Iterable[str], given: Mapping[str, str]) -> dict[str, str]:
    """An unused alias for each name that has none. It is drawn by lot, and says nothing of it."""
    waiting = [name for name in names if name not in given]
    taken, free = set(given.values()), list[str]()
    for lap in count(1):
        if len(free) >= len(waiting):
            break
        number = f" {lap}" if lap > 1 else ""
        words = product(_COLOURS.split(), _ANIMALS.split())
        free += {f"{colour} {animal}{number}" for colour, animal in words} - taken
    return dict(zip(waiting, secrets.SystemRandom().sample(free, len(waiting)), strict=True))


class Published(NamedTuple):
    standings: Sequence[Standing]
    games: Sequence[Game]
    broken: Mapping[str, str]  # the errors of the entries left out


def disguised(report: Published, aliases: Mapping[str, str]) -> Published:
    """Without names, or any text that an entry's code or files could have put there.

    All of it is sorted again, since the schedule and the order of ties follow the real names.
    """

    def alias(name: str) -> str:
        return aliases.get(name, name)

    rows = (replace(row, name=alias(row.name)) for row in report.standings)
    games = (replace(game, x=alias(game.x), o=alias(game.o), detail="") for game in report.games)
    return Published(
        sorted(rows, key=lambda row: (-row.points, -row.rating, row.name)),
        sorted(games, key=lambda game: (sorted((game.x, game.o)), game.x, game.moves)),
        dict.fromkeys(sorted(map(alias, report.broken)), ""),
    )
