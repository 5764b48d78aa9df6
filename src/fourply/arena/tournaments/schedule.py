"""Who plays whom, from which opening and with which seed."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from fourply.arena.play import PlannedGame, paired_games
from fourply.game.board import Board

Pairing = tuple[str, str]


class Slot(NamedTuple):
    """A game's place in a tournament. Its opening and its seed follow from this alone."""

    round: int
    x: str
    o: str
    number: int  # among the pairs of games that these two play in the round


def round_plan(
    round_: int, pairings: Iterable[Pairing], pairs: int, openings: Sequence[Board], seed: int
) -> Iterator[PlannedGame]:
    """Each pairing plays `pairs` different openings, with both colours."""
    for first, second in map(sorted, pairings):
        start = number_from(seed, round_, first, second)
        chosen = (openings[(start + number) % len(openings)] for number in range(pairs))
        yield from paired_games(first, second, chosen, partial(number_from, seed, round_))


def number_from(*facts: int | str) -> int:
    """A random number that depends on the facts, and not on what else has been drawn."""
    return int.from_bytes(hashlib.blake2b(ascii(facts).encode(), digest_size=6).digest())
