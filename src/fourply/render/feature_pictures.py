"""A few lines of text that show what a feature counts."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest
from typing import assert_never

from fourply.game.geometry import STANDARD, Geometry
from fourply.heuristics import features as kinds
from fourply.heuristics.planes import Plane

LEGEND = (
    "X own, O opposing, _ empty, ^ playable now, # opposing or off the board,\n"
    "* the empty cell counted, . any cell, = the floor or a stone"
)

_PATTERNS_IN_A_ROW = 2
_WAITING = ("X X X *", ". . . _")
_THREATS = {
    Plane.THREAT: ("X X X *",),
    Plane.PLAYABLE_THREAT: ("X X X *", "= = = ="),
    Plane.WINNING_MOVE: ("X X X *", "= = = =", "X to move"),
    Plane.STACKED_THREAT: ("X X X _", "X X X *"),
    Plane.COVERED_THREAT: ("X X X *", ". . . _", "O O O _"),
    Plane.CLEAR_THREAT: ("X X X *", ". . . _", "no O threat below"),
    Plane.UNDER_THREAT: ("X X X _", ". . . *", ". . . ="),
    Plane.OWN_ROW_THREAT: (*_WAITING, "* on own rows"),
    Plane.UNANSWERED_THREAT: (*_WAITING, "* on own rows", "O has no such threat"),
    Plane.OFF_ROW_THREAT: (*_WAITING, "* on opposing rows"),
    Plane.COUNTER_THREAT: (*_WAITING, "* on opposing rows", "O has one there too"),
    Plane.SECOND_OFF_ROW_THREAT: ("* X X X *", "_ . . . _", "* on opposing rows"),
    Plane.BUILDER: ("X X * *",),
    Plane.PLAYABLE_BUILDER: ("X X * _", "= = = ."),
    Plane.UNDERCUT_BUILDER: ("X X * _", "O O _ _"),
}
_LINE_NOTES = {
    Plane.OPEN: ("any mix of X and _",),
    Plane.LIVE: ("any mix of X and _", "no O threat below"),
    Plane.EXPECTED: ("_ playable, or on own rows", "no O threat below"),
}


def feature_picture(feature: kinds.Feature, geometry: Geometry = STANDARD) -> list[str]:
    """The picture's lines, top first, in the symbols of `LEGEND`."""
    match feature:
        case kinds.Patterns():
            return _patterns(feature)
        case kinds.WinnableLines():
            return _patterns(feature.as_patterns(geometry.connect))
        case kinds.LinesWithin():
            line = _laid_along("X".ljust(geometry.connect, "_"), feature.directions[0])
            on_row = [f"on row {feature.row}"] if feature.row else []
            return [*line, *_LINE_NOTES[feature.plane], *on_row]
        case kinds.OneSide():
            return [
                *feature_picture(feature.feature, geometry),
                f"counted for {feature.player} alone",
            ]
        case kinds.CellTable():
            return _table(feature, geometry)
        case kinds.ThreatCells():
            return [*_THREATS[feature.plane], *_rows_note("*", feature.rows)]
        case kinds.Turn():
            return ["X to move"]
        case _:
            assert_never(feature)


def distinct_patterns(feature: kinds.Patterns) -> list[str]:
    """A pattern matches both ways, so its mirror image adds nothing."""
    distinct: dict[str, str] = {}
    for pattern in feature.patterns:
        distinct.setdefault(min(pattern, pattern[::-1]), pattern)
    return list(distinct.values())


def _patterns(feature: kinds.Patterns) -> list[str]:
    direction = min(feature.directions, key=kinds.ALL_DIRECTIONS.index)
    pictures = [_laid_along(pattern, direction) for pattern in distinct_patterns(feature)]
    step = len(pictures) if direction == "vertical" else _PATTERNS_IN_A_ROW
    lines: list[str] = []
    for first in range(0, len(pictures), step):
        spacer = [""] if first and direction == "diagonal" else []
        lines += [*spacer, *_side_by_side(pictures[first : first + step])]
    if len(feature.directions) < len(kinds.ALL_DIRECTIONS):
        lines.append(f"{' or '.join(feature.directions)} only")
    return [*lines, *_rows_note("_", feature.empty_rows)]


def _laid_along(pattern: str, direction: str) -> list[str]:
    if direction == "horizontal":
        return [" ".join(pattern)]
    if direction == "vertical":
        return list(pattern[::-1])
    cells = range(len(pattern))
    return [" ".join(pattern[x] if x == y else "." for x in cells) for y in reversed(cells)]


def _side_by_side(pictures: list[list[str]]) -> Iterable[str]:
    widths = [len(picture[0]) for picture in pictures]
    for parts in zip_longest(*pictures, fillvalue=""):
        yield "   ".join(map(str.ljust, parts, widths)).rstrip()


def _table(feature: kinds.CellTable, geometry: Geometry) -> list[str]:
    texts = {cell: str(int(feature.worth(geometry, *cell)) or ".") for cell in geometry.cells}
    size = max(map(len, texts.values()))
    return [
        " ".join(texts[column, row].rjust(size) for column in geometry.columns)
        for row in range(geometry.height, 0, -1)
    ]


def _rows_note(symbol: str, rule: str | None) -> list[str]:
    return [f"{symbol} on {rule} rows"] if rule else []
