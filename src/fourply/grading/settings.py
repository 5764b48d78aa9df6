"""An instructor's settings file: its values over the defaults, each checked as it is read."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fourply.heuristics.definitions import by_canonical_name
from fourply.render.words import printable
from fourply.support.errors import InputError, suggestion, whole_number

_MOST = 1_000_000


def merged(defaults: Mapping[str, Any], given: object, prefix: str = "") -> dict[str, Any]:
    """Every setting under its dotted name. The defaults are also the list of known names."""
    table = by_canonical_name(given, prefix.rstrip(".") or "The file")
    for key in table:
        if key not in defaults:
            where = f"in [{prefix.rstrip('.')}]" if prefix else "at the top"
            hint = suggestion(key, defaults) or f" It may have {', '.join(defaults)}."
            raise InputError(f"There is no {key!r} {where}.{hint}")
    values: dict[str, Any] = {}
    for key, default in defaults.items():
        if isinstance(default, dict):
            values |= merged(default, table.get(key, {}), f"{prefix}{key}.")
        else:
            values[prefix + key] = table.get(key, default)
    return values


@dataclass(frozen=True)
class Settings:
    values: Mapping[str, Any]

    def number(self, name: str, least: float = 0, most: float = _MOST) -> float:
        value: float = self.values[name]
        if type(value) not in (int, float) or not least <= value <= most:
            raise self.wrong(name, f"a number from {least:,} to {most:,}")
        return value

    def percentage(self, name: str) -> float:
        value = self.number(name, most=100)
        if 0 < value < 1:
            raise self.wrong(name, f"a percentage, such as {100 * value:g}")
        return value

    def count(self, name: str, most: int, least: int = 1) -> int:
        return whole_number(self.values[name], name, least, most)

    def switch(self, name: str) -> bool:
        if not isinstance(value := self.values[name], bool):
            raise self.wrong(name, "true or false, with no quotes")
        return value

    def text(self, name: str, form: re.Pattern[str], wanted: str) -> str:
        value = self.values[name]
        if not (isinstance(value, str) and form.fullmatch(value) and printable(value) == value):
            raise self.wrong(name, wanted)
        return value

    def wrong(self, name: str, wanted: str) -> InputError:
        return InputError(f"{name} must be {wanted}, not {self.values[name]!r}.")
