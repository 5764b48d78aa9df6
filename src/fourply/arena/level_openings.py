"""Openings for the boards that have no book, judged by a short search.

The engine's values are the same with and without Numba, so a seed gives the same ones everywhere.
"""

from __future__ import annotations

import heapq
import random
from collections.abc import Iterator
from itertools import islice

from fourply.engine.engine import Engine
from fourply.game.board import Board, empty_board
from fourply.game.geometry import Geometry
from fourply.heuristics.heuristic import Heuristic
from fourply.heuristics.values import WIN
from fourply.support.executor import raise_if_cancelled

FEWEST_PLIES, MOST_PLIES = 4, 8
_JUDGED_FOR_EACH = 3
_MOST_MISSES = 500  # so many random starts in a row with nothing new, and few can be left


def level_openings(geometry: Geometry, seed: int | None) -> Iterator[Board]:
    """The most level third of random starts, and on a board that runs out of them, the rest."""
    candidates = enumerate(_undecided_starts(geometry, random.Random(seed)))
    waiting: list[tuple[float, int, Board]] = []
    while True:
        for number, (lead, board) in islice(candidates, _JUDGED_FOR_EACH):
            heapq.heappush(waiting, (lead, number, board))
        if not waiting:
            return
        yield heapq.heappop(waiting)[-1]


def _undecided_starts(geometry: Geometry, chance: random.Random) -> Iterator[tuple[float, Board]]:
    """Starts in which the search sees no forced win, each with the size of the lead that it sees."""
    engine, depth = Engine(Heuristic.load("cells")), 6 if geometry.fits_kernels else 4
    seen: set[Board] = set()
    misses = 0
    while misses < _MOST_MISSES:
        raise_if_cancelled()
        board, misses = _random_start(geometry, chance), misses + 1
        if board.is_over or board in seen:
            continue
        seen |= {board, board.mirrored()}
        if (lead := abs(engine.search(board, depth).value)) < WIN / 2:
            misses = 0
            yield lead, board


def _random_start(geometry: Geometry, chance: random.Random) -> Board:
    """A tiny board gets fewer stones, so that at least half of it is left to play."""
    fewest, most = min(FEWEST_PLIES, geometry.size // 8), min(MOST_PLIES, geometry.size // 2)
    board, plies = empty_board(geometry), chance.randint(fewest, most)
    while board.ply < plies and not board.is_over:
        board = board.play(chance.choice(board.legal_moves))
    return board
