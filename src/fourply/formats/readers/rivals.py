"""Other columns of a table, or keys of a record, that could hold the position as well."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from fourply.formats.fields import POSITION_NAMES, Fields, name_of
from fourply.formats.forms import Hints, Reading, attempt, quoted
from fourply.game.board import Board
from fourply.support.errors import InputError

Read = Callable[[Any, Hints], Reading]

_LONGEST_ID = 7  # digits, above which a number that reads as moves is no accident
_NO_POSITION = re.compile(
    r"\b(?:id|index|line|scores?|values?|nodes|count|time|seed|year|elo|rating|mask|legal|valid|"
    r"policy|rewards?|version|step|pv)\b"
)


def about_rivals(rows: Sequence[Fields], chosen: str, read: Read, hints: Hints) -> list[str]:
    """Notes of fields that hold other positions. If the chosen one may be a count, an error."""
    notes = []
    for key in rows[0] if hints.field is None else ():
        if key == chosen or not _may_be_position(key):
            continue
        is_named = any(name_of(key) in names for names in POSITION_NAMES)
        values = [(row.get(chosen), row.get(key)) for row in rows]
        long = [(own, other) for own, other in values if _is_long(other, is_named)]
        found = [(own, boards) for own, other in long if (boards := _boards(other, read, hints))]
        if 2 * len(found) <= len(long) or 2 * len(found) < len(rows):
            continue
        differ = [
            (str(own), boards[0].ply)
            for own, boards in found
            if not set(_boards(own, read, hints)[:1]) & set(boards)
        ]
        if 2 * len(differ) <= len(found):
            continue
        options = [f"--field {_shell_word(name)}" for name in (chosen, key)]
        if all(
            re.fullmatch("[0-9]{1,2}", own) and (is_named or int(own) == n > _LONGEST_ID)
            for own, n in differ
        ):
            raise InputError(
                f"Both {quoted(chosen)} and {quoted(key)} may hold the positions. Pick one with "
                f"{' or '.join(options)}, or delete the other."
            )
        notes.append(f"Read {quoted(chosen)}, and not {quoted(key)}. For that, pass {options[1]}.")
    return notes


@lru_cache(maxsize=1024)
def _may_be_position(key: str) -> bool:
    return bool(key) and not _NO_POSITION.search(name_of(key))


def _is_long(value: Any, is_named: bool) -> bool:
    """A score could be read as two moves, and a word such as "bad" as three."""
    if isinstance(value, dict | float | bool | None):
        return False
    text = value if isinstance(value, list) else str(value).strip()
    return len(text) > 2 and (is_named or not str(text).isalpha())


def _boards(value: Any, read: Read, hints: Hints) -> list[Board]:
    """What the value may be, with columns that count from 1 or from 0."""
    countings = (replace(hints, form=None, zero_based=z) for z in (hints.zero_based, True))
    readings = (attempt(read, value, counting) for counting in countings)
    return [reading.board for reading in readings if isinstance(reading, Reading)]


def _shell_word(name: str) -> str:
    return re.sub(r"\s+", "-", name[:40])
