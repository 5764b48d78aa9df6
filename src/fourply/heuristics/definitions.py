"""Checking the names, weights and pattern definitions that users write."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Mapping
from numbers import Integral, Real
from typing import Any

from fourply.game.geometry import MAX_SIDE
from fourply.heuristics.features import ALL_DIRECTIONS, ROW_RULES, SYMBOLS, Patterns
from fourply.support.errors import InputError, suggestion

MAX_PATTERN_LENGTH = MAX_SIDE + 2  # a whole row, and a "#" at each end
_KEYS = ("patterns", "directions", "empty-rows", "description")


class WeightsError(InputError):
    """A heuristic's weights, features or file cannot be used."""


def canonical_name(name: object) -> str:
    """`Middle Column` and `middle_column` are both `middle-column`."""
    text = re.sub(r"[\s_-]+", "-", name.strip().lower()) if isinstance(name, str) else ""
    if not text or not text.isprintable():
        raise WeightsError(f"{name!r} is not a name. Use words, such as 'middle-column'.")
    return text


def by_canonical_name(table: object, what: str) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise WeightsError(f"{what} must be a table of names and values, not {table!r}.")
    entries: dict[str, Any] = {}
    for typed, value in table.items():
        name = canonical_name(typed)
        if name in entries:
            raise WeightsError(f"{what}: {name!r} is given twice. Keep one.")
        entries[name] = value
    return entries


def checked_weight(name: str, weight: object) -> float:
    if isinstance(weight, Integral) and not isinstance(weight, bool):
        return int(weight)
    if isinstance(weight, bool) or not isinstance(weight, Real) or not math.isfinite(weight):
        raise WeightsError(
            f"The weight of {name!r} must be a finite number, such as 3 or -0.5, not {weight!r}."
        )
    return float(weight)


def pattern_feature(name: str, definition: object) -> Patterns:
    """The feature that a `[features.NAME]` table defines."""
    place = f"Feature {name!r}"
    fields = by_canonical_name(definition, place)
    for key in fields:
        _require_one_of(key, _KEYS, f"{place} has an unknown key")
    patterns = _texts(fields.get("patterns"), f"{place} needs patterns", '["XX_X"]')
    directions = _texts(
        fields.get("directions", ALL_DIRECTIONS), f"{place} needs directions", '["horizontal"]'
    )
    rows = fields.get("empty-rows")
    checked = tuple(_checked_pattern(pattern, place) for pattern in patterns)
    unknown = f"{place} has an unknown direction"
    return Patterns(
        str(fields.get("description", "")),
        checked,
        tuple(dict.fromkeys(_require_one_of(way, ALL_DIRECTIONS, unknown) for way in directions)),
        None if rows is None else _require_one_of(rows, ROW_RULES, f"{place} has unknown rows"),
    )


def definition_of(feature: Patterns) -> dict[str, Any]:
    """The table that `pattern_feature` reads, without the keys that are at their defaults."""
    fields = {
        "description": feature.description,
        "patterns": list(feature.patterns),
        "directions": feature.directions != ALL_DIRECTIONS and list(feature.directions),
        "empty-rows": feature.empty_rows,
    }
    return {key: value for key, value in fields.items() if value}


def _texts(value: object, problem: str, example: str) -> list[str]:
    items = [value] if isinstance(value, str) else value
    if isinstance(items, list | tuple) and items and all(isinstance(i, str) for i in items):
        return list(items)
    raise WeightsError(f"{problem}, as a list such as {example}.")


def _require_one_of(value: object, known: Collection[str], problem: str) -> str:
    word = str(value).strip().lower()
    if word not in known:
        hint = suggestion(word, known)
        raise WeightsError(f"{problem}, {value!r}.{hint} Choose from {', '.join(known)}.")
    return word


def _checked_pattern(typed: str, place: str) -> str:
    pattern = typed.upper()
    for symbol in pattern:
        if symbol not in SYMBOLS:
            raise WeightsError(
                f"{place}: the pattern {typed!r} has {symbol!r}. Use X own, O opposing, _ empty, "
                "^ playable now, and # opposing or off the board."
            )
    if not pattern.strip("#"):
        raise WeightsError(f"{place}: the pattern {typed!r} needs a cell that is not #.")
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise WeightsError(f"{place}: a pattern has at most {MAX_PATTERN_LENGTH} cells.")
    return pattern
