"""Refusing to start a search that would take hours or gigabytes, and saying what to do instead."""

from __future__ import annotations

from fourply.cli.progress import progress
from fourply.game.board import Board
from fourply.players.forecast import Cost, forecast
from fourply.players.searcher import Searcher
from fourply.render.words import duration_text
from fourply.search.limits import Limits
from fourply.support.errors import InputError

_GIGABYTE = 10**9
_COMFORT = 0.02  # the depth that is suggested instead costs at most this share of what is allowed


def refuse_if_costly(
    searcher: Searcher,
    board: Board,
    limits: Limits,
    *,
    subject: str = "This search",
    depth_syntax: str = "--depth ",
    ways_out: tuple[str, ...] = (),
    most_seconds: float = 1800,
    bytes_per_node: int = 0,
) -> None:
    """Raise an error that gives the estimate. A limit on time or nodes is taken at its word."""
    limits = searcher.or_default(limits)
    if limits.depth is None or limits.nodes or limits.seconds:
        return

    def gigabytes(cost: Cost) -> float:
        return cost.nodes * bytes_per_node / _GIGABYTE

    def share(cost: Cost) -> float:
        return max(cost.seconds / most_seconds, gigabytes(cost))

    with progress("Estimating the cost"):
        costs = forecast(searcher, board, limits.depth)
    if not costs or share(costs[-1]) <= 1:
        return
    full = costs[-1]
    memory = f" and {_rounded(gigabytes(full))} GB of memory" if gigabytes(full) > 1 else ""
    easy = max((cost for cost in costs if share(cost) <= _COMFORT), key=share, default=costs[0])
    choices = (f"{depth_syntax}{easy.depth} ({duration_text(easy.seconds)})", *ways_out)
    raise InputError(
        f"{subject} would visit some {_rounded(full.nodes)} positions at depth {limits.depth}, and "
        f"take {duration_text(full.seconds)}{memory}.\n"
        f"Use {' or '.join(choices)}, or pass --anyway to go ahead."
    )


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.0f}" if number < 1e15 else f"{number:.0e}"
