"""What `fourply tournament` prints and writes."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fourply.arena.game import Game
from fourply.arena.statistics.ratings import Standing
from fourply.arena.tournaments.aliases import Published, disguised
from fourply.arena.tournaments.reports.spreadsheet import games_csv, key_csv, standings_csv
from fourply.arena.tournaments.reports.web_page import html_report
from fourply.arena.tournaments.settings import board_settings
from fourply.arena.tournaments.tournament import Results
from fourply.cli.json_output import say_json
from fourply.cli.output import note, say, say_table
from fourply.game.geometry import STANDARD, Geometry
from fourply.support.errors import InputError
from fourply.support.files import check_writable, expanded, write_file

_GAME_FIELDS = ("x", "o", "moves", "result", "reason")


@dataclass(frozen=True)
class ReportFiles:
    store: str
    standings: str | None
    games: str | None
    page: str | None
    force: bool
    in_class: bool = False

    @property
    def key(self) -> str | None:
        """Where to write whose each alias is. Only a class's page has aliases."""
        if not self.in_class or self.page is None:
            return None
        return os.path.splitext(self.store)[0] + ".key.csv"  # noqa: PTH122 (kept as it was typed)

    def check(self, *, may_exist: bool) -> None:
        """Raise now what would otherwise be raised after the last game."""
        reports = self.standings, self.games, self.page, self.key
        paths = [path for path in reports if path is not None]
        # Reports that are already there can only be this event's if its store is there too.
        may_exist = may_exist and os.path.exists(expanded(self.store))  # noqa: PTH110
        for path in paths:
            check_writable(path, overwrite=self.force or may_exist)
        if len({_located(path) for path in (self.store, *paths)}) <= len(paths):
            raise InputError("The store and each report need a file of their own. Rename one.")

    def write(self, report: Published, aliases: Mapping[str, str], geometry: Geometry) -> None:
        self._write(self.standings, lambda: standings_csv(report.standings))
        self._write(self.games, lambda: games_csv(report.games, geometry))
        title = Path(self.store).stem.encode(errors="replace").decode()
        public = disguised(report, aliases) if self.key else report
        self._write(self.page, lambda: html_report(title, *public, geometry))
        if self.key:
            self._write(self.key, lambda: key_csv(aliases))
            with suppress(OSError):  # some disks have no permissions
                _located(self.key).chmod(0o600)
            note(f"The page shows aliases. {self.key} says whose they are: keep it private.")

    def _write(self, path: str | None, make_text: Callable[[], str]) -> None:
        if path is None:
            return
        content, file = make_text().encode(), _located(path)
        # Repeating a finished tournament's command finds its own reports, and is no error.
        if not (file.exists() and file.read_bytes() == content):
            write_file(path, content, overwrite=self.force)
            note(f"Wrote {path}.")


def report_broken(broken: Mapping[str, str]) -> None:
    for name, error in broken.items():
        note((f"{_one_line(name)} is left out. ", "yellow"), _summary(error))


def report_tournament(
    results: Results,
    broken: Mapping[str, str],
    aliases: Mapping[str, str],
    files: ReportFiles,
    *,
    as_json: bool,
) -> None:
    table, games = results.standings(), results.games
    files.write(Published(table, games, broken), aliases, results.geometry)
    forfeits = [(n, name) for n, game in enumerate(games) if (name := game.forfeited_by)]
    if not as_json:
        if results.geometry is not STANDARD:
            say(f"Board: {results.geometry}\n")
        _say_standings(table)
        _say_forfeits([(name, games[number]) for number, name in forfeits])
        return
    say_json(
        {
            **board_settings(results.geometry),
            "standings": table,
            "games": [{field: getattr(game, field) for field in _GAME_FIELDS} for game in games],
            "forfeits": [
                {"game": n, "name": name, "detail": games[n].detail} for n, name in forfeits
            ],
            "byes": [{"name": name, "points": points} for name, points in results.byes.items()],
            "broken": [{"name": name, "error": error} for name, error in broken.items()],
        }
    )


def _say_standings(table: Sequence[Standing]) -> None:
    points = [row.points for row in table]
    rows = (
        (
            str(points.index(row.points) + 1),
            *(_one_line(row.name), f"{row.points:g}", str(row.games), str(row.forfeits)),
            f"{row.rating:+.0f}",
            "{:+.0f} to {:+.0f}".format(*row.interval),
        )
        for row in table
    )
    headings = ("", "Entry", "Points", "Games", "Forfeits", "Rating", "95% interval")
    say_table(headings, rows, numeric=(0, 2, 3, 4, 5, 6), wrapping=(1,))


def _say_forfeits(forfeits: Sequence[tuple[str, Game]]) -> None:
    """One example of each entry's each kind of fault."""
    counts = Counter((name, game.reason) for name, game in forfeits)
    examples = {(name, game.reason): game for name, game in reversed(forfeits)}
    for (name, reason), count in sorted(counts.items()):
        heading = f"\n{_one_line(name)}: {count} lost by {reason}. "
        say((heading, "yellow"), _summary(examples[name, reason].detail))


def _summary(detail: str) -> str:
    """Without the traceback, and indented, so that it cannot pass for a line of ours."""
    return detail.partition("\n\n")[0].replace("\n", "\n    ")


def _one_line(name: str) -> str:
    return name.replace("\n", "\\n")


def _located(path: str) -> Path:
    return expanded(path).resolve()
