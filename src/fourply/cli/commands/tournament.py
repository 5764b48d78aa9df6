"""`fourply tournament`."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from fourply.arena.tournaments.admission import admit
from fourply.arena.tournaments.entries import find_entries
from fourply.arena.tournaments.settings import TournamentSettings, read_openings
from fourply.arena.tournaments.store import open_store
from fourply.arena.tournaments.tournament import Tournament
from fourply.cli import arena_options, options
from fourply.cli.progress import progress
from fourply.cli.reports.tournament import ReportFiles, report_broken, report_tournament


def command(
    players: Annotated[
        list[str],
        Argument(metavar="FOLDER_OR_PLAYER...", help="Folders of .py and .toml files, or players."),
    ],
    store: Annotated[
        str, Option(metavar="FILE", help="Keeps each game as it ends. Run again to resume.")
    ],
    swiss: Annotated[
        int | None, Option(metavar="ROUNDS", help="Play Swiss rounds, not a round robin.")
    ] = None,
    pairs: Annotated[
        int, Option(metavar="N", help="Openings when two meet, each played with both colours.")
    ] = 1,
    openings: Annotated[
        str | None, Option(metavar="FILE", help="Start from these positions, not balanced ones.")
    ] = None,
    update: Annotated[
        bool, Option("--update", help="Accept new, changed and missing entries, and replay.")
    ] = False,
    in_class: Annotated[
        bool, Option("--class", help="Keep Python entries from Fourply's searches and presets.")
    ] = False,
    csv: Annotated[str | None, Option(metavar="FILE", help="Write the standings.")] = None,
    games_csv: Annotated[str | None, Option(metavar="FILE", help="Write the games.")] = None,
    html: Annotated[str | None, Option(metavar="FILE", help="Write a report, as one page.")] = None,
    force: options.Force = False,
    seed: Annotated[int, Option(metavar="N", help="Decides the openings and all chance.")] = 0,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    *,
    limits: arena_options.PlayerLimits,
    as_json: options.Json = False,
) -> None:
    """Play a round robin or a Swiss tournament that survives bad entries and interruptions."""
    limits = replace(limits, in_class=in_class)
    rules = TournamentSettings(
        swiss, pairs, seed, limits, () if openings is None else read_openings(openings)
    )
    entries = find_entries(players)
    files = ReportFiles(store, csv, games_csv, html, force)
    files.check(may_exist=True)
    with options.executor(threads, cluster) as executor, open_store(store) as results_store:
        with progress("Loading the entries", len(entries)) as advance:
            event = admit(results_store, entries, rules, executor, update=update, advance=advance)
        report_broken(event.broken)
        tournament = Tournament(results_store, event, entries, rules)
        files.check(may_exist=tournament.is_finished)
        with progress("Games", tournament.game_count) as advance:
            results = tournament.play(executor, advance)
    report_tournament(results, event.broken, files, as_json=as_json)
