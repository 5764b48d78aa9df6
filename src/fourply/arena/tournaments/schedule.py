"""Who plays whom, from which opening and with which seed."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fourply.game.board import Board

Pairing = tuple[str, str]


class Slot(NamedTuple):
    """A game's place in a tournament. Its opening and its seed follow from this alone."""

    round: int
    x: str
    o: str
    number: int  # among the pairs of games that these two play in the round


class Booking(NamedTuple):
    slot: Slot
    opening: Board
    seed: int


def bookings(
    round_: int, pairings: Iterable[Pairing], pairs: int, openings: Sequence[Board], seed: int
) -> Iterator[Booking]:
    """Each pairing plays `pairs` different openings, with both colours."""
    for first, second in map(sorted, pairings):
        start = lot(seed, round_, first, second)
        for number in range(pairs):
            opening = openings[(start + number) % len(openings)]
            for slot in (Slot(round_, first, second, number), Slot(round_, second, first, number)):
                yield Booking(slot, opening, lot(seed, *slot))


def lot(*facts: int | str) -> int:
    """A random number that depends on the facts, and not on what else has been drawn."""
    return int.from_bytes(hashlib.blake2b(ascii(facts).encode(), digest_size=6).digest())
