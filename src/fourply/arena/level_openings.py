"""Openings for the boards that have no book: drawn where that can be known, and else level."""

from __future__ import annotations

import heapq
import random
from collections.abc import Callable, Iterator
from itertools import islice

from fourply.engine.backends import is_compiled
from fourply.engine.engine import Engine
from fourply.game.board import Board, empty_board
from fourply.game.geometry import Geometry
from fourply.heuristics.heuristic import Heuristic
from fourply.heuristics.values import WIN
from fourply.players.solvers import solver_for_size
from fourply.support.executor import raise_if_cancelled

FEWEST_PLIES, MOST_PLIES = 4, 8
_JUDGED_FOR_EACH = 3
_TINY_CELLS = 16  # even the Python engine searches such a board to the end
_SOLVED_CELLS, _SOLVED_COLUMNS = 30, 7  # the solver takes milliseconds, unless a board is wide
_FEWEST_STARTS = 10
_MOST_MISSES = 500  # so many random starts in a row with nothing new, and few can be left


def level_openings(geometry: Geometry, seed: int | None) -> Iterator[Board]:
    """The most level third of random starts, and on a board that runs out of them, the rest."""
    candidates = enumerate(_undecided_starts(geometry, random.Random(seed)))
    waiting: list[tuple[float, int, Board]] = []
    while True:
        for number, (lead, board) in islice(candidates, _JUDGED_FOR_EACH):
            heapq.heappush(waiting, (lead, number, board))
            if not lead:
                break  # none could be more level
        if not waiting:
            return
        yield heapq.heappop(waiting)[-1]


def _undecided_starts(geometry: Geometry, chance: random.Random) -> Iterator[tuple[float, Board]]:
    """Starts with no known forced win, each with the size of one side's lead.

    A board with hardly any also gets the slow wins. Both players have each side of those in turn.
    """
    value_of = _judge(geometry)
    seen: set[Board] = set()
    slow_wins, found, misses = [], 0, 0
    while misses < _MOST_MISSES:
        raise_if_cancelled()
        board, misses = _random_start(geometry, chance), misses + 1
        if board.is_over or board in seen:
            continue
        seen |= {board, board.mirrored()}
        if (lead := abs(value_of(board))) < WIN / 2:
            found, misses = found + 1, 0
            yield lead, board
        elif lead < WIN - board.ply - 2:  # not won by either side's next move
            slow_wins.append((lead, board))
    if found < _FEWEST_STARTS:
        yield from slow_wins if found or slow_wins else [(WIN, empty_board(geometry))]


def _judge(geometry: Geometry) -> Callable[[Board], float]:
    """A judge of starts that is quick on this board.

    It must never change for a board: a tournament that resumes draws its openings again.
    """
    is_deep = is_compiled(geometry) and geometry.fits_int64 and geometry.connect == 4
    if is_deep and geometry.size <= _SOLVED_CELLS and geometry.width <= _SOLVED_COLUMNS:
        solver = solver_for_size(geometry)
        return lambda board: WIN * solver.outcome(board)
    depth = geometry.size if geometry.size <= _TINY_CELLS else 8 if is_deep else 4
    engine = Engine(Heuristic.load("strong" if is_deep else "cells"))
    return lambda board: engine.search(board, depth).value


def _random_start(geometry: Geometry, chance: random.Random) -> Board:
    """A tiny board gets fewer stones, so that at least half of it is left to play."""
    fewest, most = min(FEWEST_PLIES, geometry.size // 8), min(MOST_PLIES, geometry.size // 2)
    board, plies = empty_board(geometry), chance.randint(fewest, most)
    while board.ply < plies and not board.is_over:
        board = board.play(chance.choice(board.legal_moves))
    return board
