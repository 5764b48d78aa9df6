"""What the results of `match`, `accuracy` and `review` share."""

from __future__ import annotations

from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import Any


@dataclass(frozen=True)
class Report:
    """Its public fields are the keys of its command's JSON."""

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`, but an infinity stays a float."""
        return _public_fields(self)


def _public_fields(record: Any) -> dict[str, Any]:
    names = (field.name for field in fields(record) if not field.name.startswith("_"))
    return {name: _unpacked(getattr(record, name)) for name in names}


def _unpacked(value: object) -> object:
    if is_dataclass(value):
        return _public_fields(value)
    if isinstance(value, dict):
        return {key: _unpacked(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_unpacked(item) for item in value]
    return value.value if isinstance(value, Enum) else value
