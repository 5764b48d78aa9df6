"""The exact score over a game, for a terminal and as SVG. Up is good for X."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from fourply.game.player import Player
from fourply.render import svg
from fourply.render.board_text import STONE_STYLES, Span
from fourply.render.svg import element, label


class Point(NamedTuple):
    ply: int
    score: int  # X's, after that move
    label: str
    note: str

    @property
    def mark(self) -> str:
        return _MARKS.get(self.label, "")


_MARKS = {"mistake": "?", "blunder": "×"}
_LEGEND = "   ".join(f"{mark} {name}" for name, mark in _MARKS.items())
_MOST_SPACED_BARS = 36  # more would not fit in 80 columns
_TEXT_ROWS = 4  # on each side of the axis
_STEP, _REACH, _LEFT, _TOP, _BOTTOM, _RIGHT = 18, 90, 70, 44, 74, 24
_LEAST_SHARE = 0.2  # of the height: the slowest win must not look like a draw


def graph_spans(points: Sequence[Point]) -> list[Span]:
    """A bar for each move, taller for a quicker win."""
    top, step = _top_score(points), 2 if len(points) <= _MOST_SPACED_BARS else 1
    heights = [round(_share(point.score, top) * _TEXT_ROWS) for point in points]
    spans: list[Span] = []
    for row in range(max(1, *heights), min(-1, *heights) - 1, -1):
        if row == 0:
            axis = ((p.mark.ljust(step, "─"), "bold" if p.mark else "dim") for p in points)
            spans += ["  draw ", *axis, "\n"]
            continue
        side = Player.X if row > 0 else Player.O
        bars = "".join(("█" if height / row >= 1 else " ").ljust(step) for height in heights)
        name = f"{side} wins " if abs(row) == 1 else " " * 7
        spans += [name, (bars.rstrip(), STONE_STYLES[side]), "\n"]
    numbers = ""
    for index, point in enumerate(points):
        if point.ply % 5 == 0:
            numbers = numbers.ljust(step * index) + str(point.ply)
    return [*spans, (f"  move {numbers}\n       {_LEGEND}", "dim")]


def graph_svg(points: Sequence[Point], title: str, decided: int | None = None) -> str:
    """The same bars. `decided` is the ply to pick out."""
    top, axis = _top_score(points), _TOP + _REACH
    width = max(_LEFT + _STEP * len(points) + _RIGHT, 8 * len(title) + 2 * _RIGHT)
    parts = [label(title, width / 2, 24, font_weight=600, font_size=14)]
    for words, y in (("X wins", axis - _REACH / 2), ("draw", axis), ("O wins", axis + _REACH / 2)):
        parts.append(label(words, _LEFT - 10, y + 4, fill=svg.MUTED, text_anchor="end"))
    for index, point in enumerate(points):
        parts += _column(point, _LEFT + _STEP * index, axis, top, point.ply == decided)
    parts.append(element("path", d=f"M{_LEFT} {axis}h{_STEP * len(points)}", stroke=svg.MUTED))
    parts.append(label("move", _LEFT - 10, axis + _REACH + 38, fill=svg.MUTED, text_anchor="end"))
    parts.append(label(_LEGEND, width / 2, axis + _REACH + 60, fill=svg.MUTED))
    return svg.document(parts, width, axis + _REACH + _BOTTOM, title)


def _column(point: Point, left: int, axis: int, top: int, decided: bool) -> list[str]:
    rise, middle, parts = _share(point.score, top) * _REACH, left + _STEP / 2, []
    if decided:
        y, height = axis - _REACH - 4, 2 * _REACH + 28
        parts.append(element("rect", x=left, y=y, width=_STEP, height=height, rx=4, fill=svg.HOLE))
    shape = {"y": axis - max(rise, 0) - (not rise) * 2, "height": abs(rise) or 4}
    colour = svg.RED if rise > 0 else svg.YELLOW if rise else svg.FAINT
    hint = svg.title(point.note)
    parts.append(element("rect", hint, x=left + 2, width=_STEP - 4, rx=2, fill=colour, **shape))
    if point.mark:
        parts.append(label(point.mark, middle, axis + _REACH + 18, font_weight=700))
    if point.ply % 5 == 0:
        parts.append(label(point.ply, middle, axis + _REACH + 38, fill=svg.MUTED))
    return parts


def _top_score(points: Sequence[Point]) -> int:
    return max(1, *(abs(point.score) for point in points))


def _share(score: int, top: int) -> float:
    size = _LEAST_SHARE + (1 - _LEAST_SHARE) * abs(score) / top
    return size * ((score > 0) - (score < 0))
