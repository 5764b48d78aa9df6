"""Files of positions, read a line at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fourply.formats.positions import parse_position
from fourply.game.board import Board
from fourply.support.errors import FourplyError


class Entry(NamedTuple):
    """One line's position, or what is wrong with it."""

    line: int
    board: Board | None
    error: str = ""


def read_positions(
    lines: Iterable[str], *, width: int = 7, height: int = 6, connect: int = 4
) -> Iterator[Entry]:
    """Lines of `moves` or `moves score`. Blank lines and `#` comments are passed over."""
    for number, line in enumerate(lines, 1):
        text = line.partition("#")[0].strip()
        if not text:
            continue
        words = text.split()
        if len(words) == 2 and len(words[0]) > 1 and words[1].lstrip("+-").isdigit():
            text = words[0]
        try:
            yield Entry(number, parse_position(text, width=width, height=height, connect=connect))
        except FourplyError as error:
            yield Entry(number, None, str(error))
