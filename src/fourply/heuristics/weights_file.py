"""The TOML form of a heuristic."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from fourply.heuristics.definitions import WeightsError, by_canonical_name
from fourply.support.errors import suggestion
from fourply.support.user_toml import parse_toml, require_version

VERSION = 1
_SECTIONS = ("version", "weights", "features")
_ADVICE = "A weight is written like threat = 2.5, once, and text goes in double quotes."


def parse_weights(text: str) -> tuple[Any, Any]:
    """The file's `[weights]` and `[features]` tables, their content still unchecked."""
    document = by_canonical_name(parse_toml(text, _ADVICE, WeightsError), "The file")
    require_version(document.get("version", VERSION), VERSION, "weights file", WeightsError)
    for section, content in document.items():
        if section not in _SECTIONS:
            if isinstance(content, dict):
                hint = suggestion(section, _SECTIONS)
                raise WeightsError(f"Unknown section [{section}].{hint} Weights go in [weights].")
            raise WeightsError(f"{section!r} is outside any section. Put [weights] above it.")
    if "weights" not in document:
        raise WeightsError("There is no [weights] section. Add one, with lines like threat = 3.")
    return document["weights"], document.get("features", {})


def format_weights(weights: Mapping[str, float], features: Mapping[str, Mapping[str, Any]]) -> str:
    lines = [f"version = {VERSION}", "", "[weights]"]
    lines += (f"{_key(name)} = {weight!r}" for name, weight in weights.items())
    for name, definition in features.items():
        lines += ["", f"[features.{_key(name)}]"]
        lines += (f"{key} = {_value(value)}" for key, value in definition.items())
    return "\n".join(lines) + "\n"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[a-z0-9-]+", name) else _value(name)


def _value(value: object) -> str:
    # JSON's strings and lists are TOML's too, but for the delete character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
