"""Fair places to start a game, so that players who never vary still play many different games."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import islice

from fourply.game.board import Board
from fourply.game.geometry import STANDARD
from fourply.support.errors import InputError, whole_number

FEWEST_PLIES, MOST_PLIES = 4, 8


def balanced_openings(count: int, seed: int | None) -> list[Board]:
    """A random sample of the positions of 4 to 8 plies that perfect play draws.

    No two have the same stones, even in a mirror. For one seed, a longer list extends a shorter.
    """
    count = whole_number(count, "The number of openings", 0)
    openings = list(islice(_every_opening(seed), min(count, STANDARD.width**MOST_PLIES)))
    if len(openings) < count:
        raise InputError(
            f"Each pair of games needs its own opening, and only {len(openings):,} balanced ones "
            f"exist. Ask for at most that many, not {count:,}."
        )
    return openings


def _every_opening(seed: int | None) -> Iterator[Board]:
    """Every balanced opening, in the order of `balanced_openings`, each found as it is needed."""
    from fourply.engine.book import shipped_book  # these load NumPy
    from fourply.engine.openings import layers, move_orders

    chance, book = random.Random(seed), shipped_book()
    positions = [
        stones
        for layer in layers(STANDARD, MOST_PLIES)
        if layer.ply >= FEWEST_PLIES
        for stones in zip(layer.mover.tolist(), layer.filled.tolist(), strict=True)
    ]
    chance.shuffle(positions)
    for mover, filled in positions:
        if book.score(mover, filled) == 0:
            moves = next(move_orders(STANDARD, mover, filled))
            # A layer holds the left-hand one of two mirror images, and many players lean one way.
            mirrored = chance.random() < 0.5
            yield Board(STANDARD.width + 1 - column if mirrored else column for column in moves)
