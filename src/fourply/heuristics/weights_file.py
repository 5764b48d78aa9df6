"""The TOML form of a heuristic."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from fourply.heuristics.definitions import WeightsError, by_canonical_name
from fourply.support.errors import suggestion

VERSION = 1
_SECTIONS = ("version", "weights", "features")

# What people and word processors type, and TOML forbids.
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u2212\u2013\xa0", "\"\"''-- ")
_NAME_WITH_SPACES = re.compile(
    r"^([ \t]*(?:\[\w+\.)?)([\w-]+(?: +[\w-]+)+)(?=[ \t]*[=\]])", re.MULTILINE
)
_MARKDOWN_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def parse_weights(text: str) -> tuple[Any, Any]:
    """The file's `[weights]` and `[features]` tables, their content still unchecked."""
    document = by_canonical_name(_parse_toml(text), "The file")
    version = document.get("version", VERSION)
    if isinstance(version, bool) or not isinstance(version, int | float) or version < 1:
        raise WeightsError(f"{version!r} is not a version. Write version = {VERSION}.")
    if version != VERSION:
        raise WeightsError(
            f"This is a version {version!r} weights file, and this Fourply reads version "
            f"{VERSION}. Upgrade Fourply."
        )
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


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    mended = _MARKDOWN_FENCE.sub("", text.translate(_TYPOGRAPHY))
    mended = _NAME_WITH_SPACES.sub(r'\1"\2"', mended)
    try:
        return tomllib.loads(mended)
    except (ValueError, RecursionError) as error:
        raise WeightsError(
            f"This is not valid TOML: {error}. A weight is written like threat = 2.5, once, and "
            "text goes in double quotes."
        ) from None


def _key(name: str) -> str:
    return name if re.fullmatch(r"[a-z0-9-]+", name) else _value(name)


def _value(value: object) -> str:
    # JSON's strings and lists are TOML's too, but for the delete character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
