"""An event as one HTML page. The standings are markup, and report.js draws the rest on demand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite

from fourply.arena.game import Game
from fourply.arena.statistics.ratings import Standing
from fourply.render.page import Html, asset, page, tag
from fourply.render.words import count_text, elo_text, number_text, printable

_PACKAGE = "fourply.arena.tournaments.reports"


def html_report(
    title: str,
    standings: Sequence[Standing],
    games: Sequence[Game],
    broken: Mapping[str, str] | None = None,
) -> str:
    """The page, with entries in the order given. `broken` has the errors of those left out."""
    counts = (
        count_text(len(standings), "entry", "entries"),
        count_text(len(games), "game"),
        count_text(sum(row.forfeits for row in standings), "forfeit"),
    )
    return page(
        title,
        tag("header", tag("h1", title), tag("p", " · ".join(counts), class_="muted")),
        Html(asset(_PACKAGE, "views.html")),
        tag("section", *_standings(standings), *_broken(broken or {}), id="standings"),
        style=asset(_PACKAGE, "report.css"),
        script=asset(_PACKAGE, "report.js"),
        data=_data(standings, games),
    )


def _standings(standings: Sequence[Standing]) -> Iterator[Html]:
    ends = [end for row in standings for end in row.interval if isfinite(end)]
    scale = min([-1, *ends]), max([1, *ends])
    numbers = "Points", "Games", "Forfeits", "Rating", "95% interval"
    headings = tag(
        "tr",
        tag("th", "#", class_="number"),
        tag("th", "Entry"),
        *(tag("th", heading, class_="number") for heading in numbers),
        tag("td"),
    )
    points = [row.points for row in standings]
    rows = (
        _row(row, index, points.index(row.points) + 1, scale) for index, row in enumerate(standings)
    )
    yield tag("div", tag("table", tag("thead", headings), tag("tbody", *rows)), class_="scrolls")
    note = "A win is 1 point and a draw ½. Ratings are in Elo, and the field averages 0."
    yield tag("p", note, class_="muted")


def _row(row: Standing, index: int, rank: int, scale: tuple[float, float]) -> Html:
    link = f"#games?entry={index}"
    forfeits = tag("a", f"{row.forfeits:,}", href=f"{link}&forfeits=1", class_="bad")
    rating, low, high = (row.rating, *row.interval) if row.games else (0, 0, 0)
    places = (f"{(elo - scale[0]) / (scale[1] - scale[0]):.1%}" for elo in (0, rating, low, high))
    bar = tag("div", style="--zero:{};--rating:{};--low:{};--high:{}".format(*places))
    rated = (elo_text(rating), f"{elo_text(low)} to {elo_text(high)}") if row.games else ("–", "–")
    numbers = number_text(row.points), f"{row.games:,}", forfeits if row.forfeits else 0, *rated
    return tag(
        "tr",
        tag("td", rank, class_="number muted"),
        tag("td", tag("a", row.name, href=link), class_="name", title=row.name),
        *(tag("td", number, class_="number") for number in numbers),
        tag("td", bar if row.games else "", class_="interval"),
    )


def _broken(broken: Mapping[str, str]) -> Iterator[Html]:
    if broken:
        yield tag("h2", "Entries that did not load")
    for name, error in broken.items():
        yield tag("details", tag("summary", name), tag("pre", error))


def _data(standings: Sequence[Standing], games: Sequence[Game]) -> dict[str, object]:
    """Each name and each ending is stored once: a broken entry repeats its traceback every game."""
    entries = {row.name: index for index, row in enumerate(standings)}
    endings: dict[tuple[str, str, bool], int] = {}
    rows = []
    for game in games:
        ending = game.reason, game.detail, game.forfeited_by is not None
        number = endings.setdefault(ending, len(endings))
        rows.append((entries[game.x], entries[game.o], game.moves, game.x_points, number))
    return {
        "names": [printable(name) for name in entries],
        "endings": [
            {"reason": printable(reason), "detail": printable(detail), "forfeit": forfeit}
            for reason, detail, forfeit in endings
        ],
        "games": rows,
    }
