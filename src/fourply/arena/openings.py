"""Fair places to start a game, so that players who never vary still play many different games."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from itertools import islice

from fourply.arena.level_openings import FEWEST_PLIES, MOST_PLIES, level_openings
from fourply.formats.forms import Hints, Reading
from fourply.formats.position_files import read_file
from fourply.game.board import Board, require_board
from fourply.game.geometry import STANDARD, Geometry
from fourply.support.errors import InputError, whole_number
from fourply.support.files import PathLike, open_text

USUAL_PAIRS = 100
_FAULTS_SHOWN = 10


def match_openings(
    pairs: int | None,
    seed: int | None,
    geometry: Geometry = STANDARD,
    given: Iterable[Board] | None = None,
) -> list[Board]:
    """A different opening for each pair: the first of those `given`, or else fair ones.

    With no number of pairs, it is all that are given, or as many fair ones as exist up to 100.
    None is used twice, since a repeated game would make a result look surer than it is.
    """
    if pairs is not None:
        pairs = whole_number(pairs, "The number of pairs", 1)
    if given is None:
        return fair_openings(pairs or 1, pairs or USUAL_PAIRS, seed, geometry)
    return _enough(_checked(given, geometry)[:pairs], pairs or 1, "your list")


def fair_openings(least: int, most: int, seed: int | None, geometry: Geometry) -> list[Board]:
    """For any board. Where every start is a quick win, it is the empty board alone."""
    if geometry is STANDARD:
        return balanced_openings(most, seed)
    found = zip(range(most), openings_as_needed(seed, geometry), strict=False)
    return _enough([board for _, board in found], least, f"this board ({geometry})")


def openings_as_needed(seed: int | None, geometry: Geometry) -> Iterator[Board]:
    """Every fair opening, each found when it is needed, for a match that may stop early."""
    return _every_opening(seed) if geometry is STANDARD else level_openings(geometry, seed)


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


def read_openings(path: PathLike, hints: Hints) -> tuple[Board, ...]:
    """The distinct positions in a file of any form. One error names the lines that will not do."""
    boards, faults = [], []
    with open_text(path) as lines:
        for line, found in read_file(lines, hints, name=str(path)):
            if not isinstance(found, Reading):
                faults.append(f"{path}, line {line}: {found}")
            elif fault := _fault_in(found.board, hints.geometry):
                faults.append(f"{path}, line {line}: {fault}")
            else:
                boards.append(found.board)
    if len(faults) > _FAULTS_SHOWN:
        faults[_FAULTS_SHOWN:] = [f"In all, {len(faults):,} openings cannot be used."]
    if faults:
        raise InputError("\n".join(faults))
    if not boards:
        raise InputError(f"{path} has no openings. Write one a line, such as 4453.")
    return tuple(dict.fromkeys(boards))


def _enough(openings: list[Board], pairs: int, source: str) -> list[Board]:
    if len(openings) < pairs:
        raise InputError(
            f"Each pair of games needs its own opening, and {source} has only {len(openings):,}. "
            f"Ask for at most that many pairs, not {pairs:,}."
        )
    return openings


def _checked(given: Iterable[Board], geometry: Geometry) -> list[Board]:
    boards = list(map(require_board, given))
    for number, board in enumerate(boards, 1):
        if fault := _fault_in(board, geometry):
            raise InputError(f"Opening {number}: {fault}")
    if not boards:
        raise InputError("The list of openings is empty. Give at least one, or leave it out.")
    return list(dict.fromkeys(boards))


def _fault_in(opening: Board, geometry: Geometry) -> str:
    if opening.geometry is not geometry:
        return (
            f"Its board is {opening.geometry}, and the games are on {geometry}. "
            "Remove it, or give its width, height and connect."
        )
    return "The game is over. Give a position with a move to play." if opening.is_over else ""


def _every_opening(seed: int | None) -> Iterator[Board]:
    """Every balanced opening, in the order of `balanced_openings`, each found as it is needed."""
    from fourply.engine.book import shipped_book
    from fourply.engine.openings import layers, move_orders  # it loads NumPy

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
