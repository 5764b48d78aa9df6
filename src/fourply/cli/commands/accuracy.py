"""`fourply accuracy`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from fourply.analysis.labelled import Labelled
from fourply.cli import arena_options, options
from fourply.cli.json_output import say_json
from fourply.cli.output import say, say_table
from fourply.cli.position_input import file_source
from fourply.cli.progress import progress
from fourply.cli.reports.accuracy import say_accuracies
from fourply.formats.forms import Hints
from fourply.game.geometry import STANDARD, Geometry
from fourply.measuring.accuracy import (
    accuracy_of_bot,
    boards_in,
    checked_counts,
    evenly_spread,
    games_to_play,
    given_positions,
    mistake_row,
    phases_and_all,
    played_positions,
    worst_answers,
)
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player
from fourply.support.errors import InputError


def command(
    player: Annotated[str, Argument(metavar="PLAYER", help="Any player, such as cells@depth=6.")],
    positions: Annotated[
        str | None, Option(metavar="F", help="Use this file's positions, not the shipped ones.")
    ] = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Use the positions of N newly played games.")
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", help="Use only N positions, evenly spread.")
    ] = None,
    mistakes: Annotated[int, Option(metavar="N", help="How many mistakes to show.")] = 5,
    *,
    hints: options.PositionHints,
    limits: arena_options.FileLimits,
    threads: options.Threads = None,
    seed: Annotated[int, Option(metavar="N", help="For the player and for --games.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Measure how often a player keeps the outcome where a move could throw it away."""
    spec = parse_player(player)
    count, mistakes = checked_counts(count, mistakes)
    with make_bot(spec, seed, limits) as bot:
        chosen = evenly_spread(_positions(positions, hints, games, seed, threads), count)
        with progress(f"Asking {spec.name}", len(chosen)) as advance:
            result = accuracy_of_bot(bot, spec.name, chosen, mistakes, advance)
    if as_json:
        say_json(result.to_dict())
        return
    say((spec.name, "bold"), " on decisive positions, with 95% intervals\n")
    say_accuracies("Phase", phases_and_all(result))
    if worst := worst_answers(result):
        solve = f"fourply solve MOVES{_size_options(hints.geometry)}"
        say(f"\nIts worst mistakes. Open one with `{solve}`.\n")
        say_table(("Moves", "It played", "Best"), map(mistake_row, worst))


def _positions(
    file: str | None, hints: Hints, games: int | None, seed: int, threads: int | None
) -> Sequence[Labelled]:
    if file is not None and games is not None:
        raise InputError("--positions and --games each name the positions. Give only one.")
    with options.executor(threads) as executor:
        if file is None:
            games = games_to_play(hints.geometry, games)
            with progress("Playing", games) as advance:
                return played_positions(hints.geometry, games, seed, executor, advance)
        with file_source(file, hints) as source:
            boards = boards_in(source.found, source.name, hints.geometry)
        with progress("Solving", len(boards)) as advance:
            return given_positions(boards, executor, advance)


def _size_options(rules: Geometry) -> str:
    return "" if rules is STANDARD else f" --width {rules.width} --height {rules.height}"
