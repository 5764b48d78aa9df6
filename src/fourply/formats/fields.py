"""What the names of a table's columns, a record's keys and a link's parameters mean."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from fourply.formats.forms import Hints, Reading, quoted
from fourply.game.geometry import geometry_of

Fields = Mapping[str, Any]

# What a position may be called. A name of a later kind yields to one of an earlier kind.
POSITION_NAMES = (
    {"moves", "move string", "move sequence", "sequence", "position", "positions", "pos"},
    {"board", "opening", "openings"},
    {"history", "move history", "move list", "actions", "action history"},
)

_OF_A_BOARD = r"(?:(?:board|grid|n|num|number of) ?)?"
_RULES = {
    "width": re.compile(rf"{_OF_A_BOARD}(?:width|columns|cols)|col(?:umn)? count"),
    "height": re.compile(rf"{_OF_A_BOARD}(?:height|rows)|row count"),
    "connect": re.compile(r"connect(?: n)?|(?:[xn] )?in ?a? ?row|win length"),
}
_SIZE = re.compile(r"([0-9]{1,2})x([0-9]{1,2})x([0-9]{1,2})")  # as the lab's links have it
_LIKE_A_RULE = re.compile(
    r"\b(?:size|shape|dim(?:ension)?s?|width|height|rows|cols|columns|connect|to win|variant|"
    r"pop ?out|zero (?:based|indexed)|(?:initial|start|starting) (?:board|position|state|moves))\b"
)
_MOVER = re.compile(r"(?:side |player )?to (?:move|play)|(?:current|next) player|turn|mover|mark")
_STARTER = re.compile(r"(?:first|start|starting)(?: player| move[rs]?)?|starter")


@lru_cache(maxsize=1024)
def name_of(key: str) -> str:
    """One spelling for all the ways to write a name.

    >>> name_of("numRows"), name_of(" Move_String")
    ('num rows', 'move string')
    """
    return " ".join(re.sub(r"[-_]|(?<=[a-z])(?=[A-Z][a-z])", " ", key).lower().split())


def with_rules(fields: Fields, hints: Hints) -> tuple[Hints, list[str]]:
    """The hints with the size that the fields state, and notes of like fields that went unused."""
    rules: dict[str, Any] = {}
    notes = []
    for key in sorted(filter(_is_about_rules, fields), key=lambda key: key not in _RULES):
        value, rule = _whole(fields[key]), _rule_named(key)
        if key == "size" and (size := _SIZE.fullmatch(str(value))):
            stated = dict(zip(_RULES, map(int, size.groups()), strict=True))
        else:
            is_meant = isinstance(value, int) or 0 < len(value) < 4 or (value and key == rule)
            stated = {rule: value} if rule and is_meant else {}
        rules = stated | rules
        if not stated or not stated.items() <= rules.items():
            notes.append(
                f"Passed over {quoted(key)}, which is {quoted(fields[key])}. Check the size and "
                "the rules that were used."
            )
    found = geometry_of(*(rules.get(rule, getattr(hints, rule)) for rule in _RULES))
    if found is not hints.geometry:
        hints = replace(hints, width=found.width, height=found.height, connect=found.connect)
    return hints, notes


def checked_against_turn(reading: Reading, fields: Fields, hints: Hints) -> Reading:
    """With equal counts, a field that says who is to move is the only sign that O started."""
    board = reading.board
    for key, value in fields.items():
        if (about := _turn_named(key)) is None or hints.first or board.is_over:
            continue
        said, side = str(value).strip().upper(), board.to_move if about is _MOVER else "X"
        if key == "mark" and said and said != str(board.ply % 2 + 1):
            doubt = f"By the counts player {board.ply % 2 + 1} is to move, whatever the mark says."
        elif said in ("X", "O") and said != side:
            doubt = f"X moved first and {board.to_move} is to move, though {quoted(key)} is {said}."
        elif about is _STARTER and said in ("2", "-1") and not reading.ordered:
            doubt = f"Passed over {quoted(key)}. If player 2 moved first, pass --first 2."
        else:
            continue
        reading = reading.noting(doubt)
    return reading


def checked_counting(reading: Reading, key: str, value: Any, hints: Hints) -> Reading:
    """Programs that call their moves actions or a history often count the columns from 0."""
    is_numbers = reading.ordered and not re.search("[A-Za-z]", str(value))
    may_be_from_0 = 0 < max(reading.board.moves, default=0) < hints.width and not hints.zero_based
    if is_numbers and may_be_from_0 and name_of(key) in POSITION_NAMES[2]:
        return reading.noting(
            f"Assuming that {quoted(key)} counts columns from 1. If from 0, pass --zero-based."
        )
    return reading


@lru_cache(maxsize=1024)
def _rule_named(key: str) -> str | None:
    return next((rule for rule, names in _RULES.items() if names.fullmatch(name_of(key))), None)


@lru_cache(maxsize=1024)
def _is_about_rules(key: str) -> bool:
    return bool(_rule_named(key) or _LIKE_A_RULE.search(name_of(key)))


@lru_cache(maxsize=1024)
def _turn_named(key: str) -> re.Pattern[str] | None:
    return next((names for names in (_MOVER, _STARTER) if names.fullmatch(name_of(key))), None)


def _whole(value: Any) -> Any:
    """7 for 7.0 or "7". Anything else is left to be refused, cut to suit a message."""
    digits = re.fullmatch(r"([0-9]{1,9})(?:\.0*)?", str(value))
    return int(digits[1]) if digits else quoted(value).strip("'")
