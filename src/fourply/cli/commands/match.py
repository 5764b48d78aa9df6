"""`fourply match`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option

from fourply.arena.match import play_match
from fourply.arena.openings import USUAL_PAIRS, match_openings, openings_as_needed, read_openings
from fourply.arena.statistics.sprt import Sprt
from fourply.cli import arena_options, options
from fourply.cli.progress import progress
from fourply.cli.reach import warn_of_perfect
from fourply.cli.reports.engines import warn_of_engines
from fourply.cli.reports.match import report_match
from fourply.game.board import Board
from fourply.measuring.match import match_result, match_seed
from fourply.players.spec import parse_player

_PAIRS_FOR_A_TEST = 10_000


def command(
    a: Annotated[str, Argument(metavar="A", help="The player to measure, such as mine.toml.")],
    b: Annotated[str, Argument(metavar="B", help="Its opponent, such as strong@depth=6.")],
    pairs: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Openings, each played with both colours.  "
            f"[default: {USUAL_PAIRS}, all of --openings, "
            f"or with --sprt up to {_PAIRS_FOR_A_TEST:,}]",
        ),
    ] = None,
    openings: options.Openings = None,
    sprt: Annotated[bool, Option("--sprt", help="Stop once it is known if A is stronger.")] = False,
    bounds: Annotated[
        tuple[float, float] | None,
        Option(metavar="E0 E1", help="The test's two leads, in normalised Elo.  [default: 0 20]"),
    ] = None,
    alpha: Annotated[
        float | None, Option(metavar="P", help="The test's chance of a false yes.  [default: 0.05]")
    ] = None,
    beta: Annotated[
        float | None, Option(metavar="P", help="The test's chance of a false no.  [default: 0.05]")
    ] = None,
    *,
    hints: options.PositionHints,
    limits: arena_options.PlayerLimits,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play two players against each other from fair openings, and measure the difference."""
    players = parse_player(a), parse_player(b)
    warn_of_engines(players, cluster)
    elo0, elo1 = bounds or (None, None)
    settings = {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    given = {name: value for name, value in settings.items() if value is not None}
    test = Sprt(**given) if sprt or given else None
    seed = match_seed(seed)
    listed = None if openings is None else read_openings(openings, hints)
    warn_of_perfect(players, hints.geometry, listed or ())
    boards: Iterable[Board]
    if test and pairs is None and listed is None:
        boards, pairs = openings_as_needed(seed, hints.geometry), _PAIRS_FOR_A_TEST
    else:
        with progress("Choosing the openings"):
            boards = match_openings(pairs, seed, hints.geometry, listed)
        pairs = len(boards)
    meter = progress("Pairs, until the test decides" if test else "Pairs", pairs)
    with options.executor(threads, cluster) as executor, meter as advance:
        match = play_match(
            *players,
            limits,
            executor,
            pairs=pairs,
            seed=seed,
            openings=boards,
            sprt=test,
            advance=advance,
        )
    report_match(match_result(match, seed, test), as_json=as_json)
