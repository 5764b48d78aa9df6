"""The solvers that all requests share, and how far the lab's searches reach on each board."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from fourply.engine.backends import ply_cost
from fourply.engine.errors import TimeLimitError
from fourply.engine.scores import require_solvable
from fourply.engine.solver import Solver
from fourply.game.board import Board
from fourply.game.geometry import STANDARD, Geometry
from fourply.lab import limits
from fourply.lab.problems import RefusalError, require_at_most
from fourply.players.solvers import solver_for_size
from fourply.support.errors import InputError


def max_depth(board: Board) -> int:
    if not board.geometry.fits_kernels:
        return limits.PYTHON_DEPTH
    return int(limits.DEPTH / ply_cost(board.geometry))


def checked_depth(board: Board, depth: int) -> int:
    most, slow = max_depth(board), f" on this board ({board.geometry}), where search is slow"
    return require_at_most(most, depth, "The depth", slow if most < limits.DEPTH else "")


def solver_for(geometry: Geometry) -> Solver:
    try:
        require_solvable(geometry)
    except InputError as error:
        raise RefusalError("unsolvable", f"Perfect play is out of reach. {error}") from None
    return solver_for_size(geometry)


@contextmanager
def solving(board: Board) -> Iterator[tuple[Solver, float]]:
    """The solver for a board, and the seconds that it may take over one position."""
    geometry = board.geometry
    seconds = limits.SECONDS if geometry is STANDARD else limits.BOOKLESS_SECONDS
    try:
        yield solver_for(geometry), seconds
    except TimeLimitError:
        cause = (
            "The machine is very busy: try again soon."
            if geometry is STANDARD
            else "Only 7x6 has an opening book, so perfect play starts later in the game."
        )
        raise TimeLimitError(
            f"This {geometry} position was not solved in {seconds} s. {cause}"
        ) from None
