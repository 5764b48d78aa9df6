"""`fourply match`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from fourply.arena.match import play_match
from fourply.arena.statistics.sprt import Sprt
from fourply.cli import arena_options, options
from fourply.cli.progress import progress
from fourply.cli.reports.match import report_match
from fourply.measuring.match import match_result, match_seed
from fourply.players.spec import parse_player

_PAIRS, _PAIRS_FOR_A_TEST = 100, 10_000


def command(
    first: Annotated[str, Argument(metavar="A", help="The player to measure, such as mine.toml.")],
    second: Annotated[str, Argument(metavar="B", help="Its opponent, such as strong@depth=6.")],
    pairs: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Openings, each played with both colours.  "
            f"[default: {_PAIRS}, or with --sprt up to {_PAIRS_FOR_A_TEST:,}]",
        ),
    ] = None,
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
    limits: arena_options.PlayerLimits,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play two players against each other from fair openings, and measure the difference."""
    players = parse_player(first), parse_player(second)
    elo0, elo1 = bounds or (None, None)
    settings = {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    given = {name: value for name, value in settings.items() if value is not None}
    test = Sprt(**given) if sprt or given else None
    if pairs is None:
        pairs = _PAIRS_FOR_A_TEST if test else _PAIRS
    seed = match_seed(seed)
    meter = progress("Pairs, until the test decides" if test else "Pairs", pairs)
    with options.executor(threads, cluster) as executor, meter as advance:
        match = play_match(
            *players, limits, executor, pairs=pairs, seed=seed, sprt=test, advance=advance
        )
    report_match(match_result(match, seed, test), as_json=as_json)
