"""`fourply tournament`."""

from __future__ import annotations

import secrets
from contextlib import ExitStack
from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from fourply.arena.openings import read_openings
from fourply.arena.tournaments.admission import admit
from fourply.arena.tournaments.class_entries import Assignment
from fourply.arena.tournaments.entries import find_entries, is_download, is_folder
from fourply.arena.tournaments.settings import TournamentSettings
from fourply.arena.tournaments.store import open_store, stored_event
from fourply.arena.tournaments.tournament import Tournament
from fourply.cli import arena_options, options
from fourply.cli.progress import progress
from fourply.cli.reach import warn_of_perfect
from fourply.cli.reports.engines import warn_of_engines
from fourply.cli.reports.forecast import with_forecast
from fourply.cli.reports.tournament import ReportFiles, report_broken, report_tournament
from fourply.players.bundle import Bundle
from fourply.search.limits import Limits
from fourply.support.errors import InputError
from fourply.workers.class_executor import for_class


def command(
    players: Annotated[
        list[str],
        Argument(
            metavar="FOLDER_OR_PLAYER...",
            help="A class's download, folders of .py and .toml files, or players.",
        ),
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
    openings: options.Openings = None,
    update: Annotated[
        bool, Option("--update", help="Accept new, changed and missing entries, and replay.")
    ] = False,
    in_class: Annotated[
        bool,
        Option(
            "--class",
            help="Confine Python entries, keep them from Fourply's searches and presets, "
            "and publish aliases. A class's download implies it.",
        ),
    ] = False,
    own_search: Annotated[
        bool, Option("--own-search", help="Play each student's own search, not Fourply's.")
    ] = False,
    rubric_file: Annotated[
        str | None,
        Option("--rubric", metavar="FILE", help="Names the students' file, and any adapter."),
    ] = None,
    require_confinement: Annotated[
        bool,
        Option(
            "--require-confinement", help="Refuse to run where students' code cannot be confined."
        ),
    ] = False,
    csv: Annotated[str | None, Option(metavar="FILE", help="Write the standings.")] = None,
    games_csv: Annotated[str | None, Option(metavar="FILE", help="Write the games.")] = None,
    html: Annotated[str | None, Option(metavar="FILE", help="Write a report, as one page.")] = None,
    force: options.Force = False,
    seed: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Decides the openings and all chance.  [default: 0, or for a class's download "
            "a private one]",
        ),
    ] = None,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    *,
    hints: options.PositionHints,
    limits: arena_options.PlayerLimits,
    as_json: options.Json = False,
) -> None:
    """Play a round robin or a Swiss tournament that survives bad entries and interruptions."""
    earlier = stored_event(store)
    known = {name: entry.digest for name, entry in earlier.entries.items()} if earlier else {}
    in_class |= require_confinement
    for_students = own_search or rubric_file is not None
    downloads = [
        text
        for text in players
        if (for_students and is_folder(text)) or is_download(text, known, in_class=in_class)
    ]
    if for_students and not downloads:
        raise InputError("--own-search and --rubric are for a class. Name its folder or its zip.")
    in_class = in_class or bool(downloads)
    if seed is None and downloads:
        # Openings follow from the seed and the names, so a known seed would give the aliases away.
        seed = earlier.settings["seed"] if earlier else secrets.randbits(48)
    boards = () if openings is None else read_openings(openings, hints)
    limits = replace(limits, in_class=in_class)
    rules = TournamentSettings(
        swiss, pairs, seed or 0, limits, boards, own_search, geometry=hints.geometry
    )
    assignments = {}
    if downloads:
        assignment, adapter = _assignment(rubric_file, limits.search, own_search)
        assignments, rules = dict.fromkeys(downloads, assignment), replace(rules, adapter=adapter)
    entries = find_entries(players, assignments, in_class=in_class, settled={} if update else known)
    specs = [entry.spec for entry in entries]
    warn_of_engines(specs, cluster, in_class=in_class, require_confinement=require_confinement)
    warn_of_perfect(filter(None, specs), hints.geometry, boards)
    files = ReportFiles(store, csv, games_csv, html, force, in_class)
    files.check(may_exist=True)
    with ExitStack() as stack:
        executor = stack.enter_context(options.executor(threads, cluster))
        if in_class:
            private = [store, *downloads, *filter(is_folder, players)]
            executor = for_class(executor, required=require_confinement, private=private)
        results_store = stack.enter_context(open_store(store))
        with progress("Loading the entries", len(entries)) as advance:
            event = admit(results_store, entries, rules, executor, update=update, advance=advance)
        report_broken(event.broken)
        tournament = Tournament(results_store, event, entries, rules)
        files.check(may_exist=tournament.is_finished)
        with progress("Games", tournament.game_count) as advance:
            results = tournament.play(executor, with_forecast(tournament, advance))
        disguise = [entry.name for entry in entries if not entry.is_built_in]
        aliases = results_store.aliases(disguise) if files.key else {}
    report_tournament(results, event.broken, aliases, files, as_json=as_json)


def _assignment(
    rubric_file: str | None, search: Limits, own_search: bool
) -> tuple[Assignment, str]:
    """The rubric's assignment, and the text of its adapter."""
    # Here, so that --help and other events need not load them.
    from fourply.grading.classroom.grades_folder import is_grades_folder
    from fourply.grading.classroom.rubric import load_rubric
    from fourply.players.wrapping import with_win_values

    rubric = load_rubric(rubric_file)

    def playable(bundle: Bundle) -> Bundle:
        needs_win_values = rubric.conventions.own_win_values and not own_search
        bundle = rubric.playable(bundle)
        return with_win_values(bundle) if needs_win_values else bundle

    assignment = Assignment(rubric.wanted, search, own_search, playable, is_grades_folder)
    return assignment, rubric.adapter.source if rubric.adapter else ""
