"""Moves that each name their side: `A_Red, B_Yellow`, `R4 Y4` or `Red plays column 4`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from fourply.formats.fields import name_of
from fourply.game.errors import IllegalMoveError

_SIDES = {
    spelling: spellings[0]
    for spellings in (
        ("red", "r", "🔴", "🟥"),
        ("yellow", "y", "🟡", "🟨"),
        ("black", "⚫"),
        ("white", "w", "⚪"),
        ("blue", "🔵"),
        ("green", "🟢"),
        ("B", "b"),
        ("X", "x", "❌"),
        ("O", "o", "⭕"),
        *((f"player {n}", f"player{n}", f"p{n}") for n in ("0", "1", "2", "-1")),
    )
    for spelling in spellings
}
_USUALLY_FIRST = ("red", "X", "player 1", "player 0")
_SIDE_KEYS = ("colour", "color", "player", "side", "piece")
_COLUMN_KEYS = ("column", "col")
_DISCS = "".join(spelling for spelling in _SIDES if not spelling.isascii())
_LETTER = re.compile(f"[A-Za-z{_DISCS}]")
_TOKEN = re.compile(
    rf"""
      ^\w++\s*+=\s*+(?=\[)
    | (?:move|turn|ply|round)\s*+[0-9]{{1,3}}(?![0-9])\.?
    | (?:^|(?<=[\s,;]))(?P<number>[0-9]{{1,3}})[.)](?=\s*+[^\W\d]|\s*+[{_DISCS}])
    | (?P<word>player[\s_]*+-?[0-9]|p[12](?=[\s:,'"]++[0-9a-z])|[0-9]++|[a-z]++|[{_DISCS}])
    | (?<=\S)[.!](?!\S) | \s-\s | ^[-*]\s | (?<=\w)[-_/](?=\w) | -?> | [\s,;:=@→()\[\]"']
    | (?P<strange>.)
    """,
    re.VERBOSE,
)
_FILLER = re.compile(
    r"(?:play|drop|place|move|pick|select|put)(?:s|ed|ped|d)?|chose|chooses|goes|went|then|and|"
    r"in|into|to|at|on|the|col|column|piece|disc|disk|stone|token|checker|player"
)
_COLUMN = re.compile(r"[0-9]{1,2}|[a-t][0-9]{0,2}")
_A_STONE = re.compile(r"\ban? (?=piece|dis[ck]|stone|token|checker)")

Named = list[tuple[str, str]]  # each move's side and column


def named_moves(text: str, width: int) -> Named | None:
    """The moves, if every word of the text is accounted for as part of one.

    >>> named_moves("1. Red plays column 4, 2. Yellow plays column 5.", 7)
    [('red', '4'), ('yellow', '5')]
    """
    if not _LETTER.search(text):
        return None
    # Move numbers look like columns that end a sentence, so both readings are tried.
    for is_numbered in (True, False):
        words = _words(text.lower(), is_numbered)
        if not words or len(words) % 2:
            continue
        for sides, columns in ((words[::2], words[1::2]), (words[1::2], words[::2])):
            are_cells = all(len(side) == 1 and 0 <= ord(side) - ord("a") < width for side in sides)
            if are_cells or not all(map(_COLUMN.fullmatch, columns)):
                continue
            if all(side in _SIDES for side in sides):
                return [(_SIDES[side], column) for side, column in zip(sides, columns, strict=True)]
    return None


def move_text(move: Any) -> str:
    """One move of a JSON list or one row of a table, as words.

    >>> move_text({"player": 2, "col": "d", "time": 3}), move_text(["red", 4]), move_text(4)
    ('player 2: d', 'red: 4', '4')
    """
    if isinstance(move, dict) and (keys := move_keys(move)):
        side, column = (str(move[key]).strip().removesuffix(".0") for key in keys)
        return f"{'player ' * side.lstrip('-').isdigit()}{side}: {column}"
    is_pair = isinstance(move, list) and len(move) == 2 and any(isinstance(m, str) for m in move)
    return ": ".join(map(str, move)) if is_pair else str(move)


def move_keys(keys: Iterable[str]) -> tuple[str, str] | None:
    """Which of these names is a move's side, and which its column."""
    names = {name_of(key): key for key in keys}
    side, column = ([names[n] for n in kind if n in names] for kind in (_SIDE_KEYS, _COLUMN_KEYS))
    return (side[0], column[0]) if side and column else None


def checked_turns(moves: Named) -> list[str]:
    """Refuse sides that do not take turns. Returns a note, if it is not plain who X is."""
    sides = [side for side, _ in moves]
    for number, (before, side) in enumerate(pairwise(sides), 2):
        if side == before:
            raise IllegalMoveError(
                f"Move {number}: {side} moves twice in a row, and the sides must take turns. "
                "Is a move missing?"
            )
        if side not in sides[:2]:
            raise IllegalMoveError(
                f"Move {number}: {side} is a third side, after {sides[0]} and {sides[1]}. "
                "Give each side one name."
            )
    return (
        [] if sides[0] in _USUALLY_FIRST else [f"The first move is by {sides[0]}, who is X here."]
    )


def _words(text: str, is_numbered: bool) -> list[str] | None:
    words: list[str] = []
    end = -1
    for token in _TOKEN.finditer(_A_STONE.sub("", text)):
        word = token["word"] or (None if is_numbered else token["number"])
        if token["strange"]:
            return None
        if not word or _FILLER.fullmatch(word):
            continue
        word = re.sub(r"[\s_]", "", word)
        is_row = word.isdigit() and token.start() == end and re.fullmatch("[ac-n]", words[-1])
        if is_row or (word.isdigit() and token.start() == end and _follows_side(words)):
            words[-1] += word
        elif not (word in _SIDES or _COLUMN.fullmatch(word)):
            return None
        else:
            words.append(word)
        end = token.end()
    return words


def _follows_side(words: list[str]) -> bool:
    """Whether a b is a column, as in `red b1`, and not a side, as in `r4 b1`."""
    return words[-1] == "b" and len(words) > 1 and words[-2] in _SIDES
