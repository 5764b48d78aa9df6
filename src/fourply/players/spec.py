"""Player specs, such as `random`, `strong@depth=8` or `mine.py@seconds=0.5`."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from fourply.heuristics.heuristic import PRESETS, Heuristic
from fourply.search.limits import Limits
from fourply.support.errors import InputError, suggestion
from fourply.support.files import read_text

Kind = Literal["random", "level", "perfect", "weights", "python"]

# The players that need no weights or code, and take no limit.
_BUILT_IN: dict[str, Kind] = {f"level-{number}": "level" for number in range(1, 11)}
_BUILT_IN["random"] = "random"
_LIMITS = ("depth", "nodes", "seconds")


@dataclass(frozen=True)
class PlayerSpec:
    """All it takes to make a player, as plain data: another process needs none of its files."""

    kind: Kind
    name: str  # for people: a file goes by its name, without its folder
    limits: Limits = field(default_factory=Limits)  # as typed: with none, the kind's default holds
    source: str = field(default="", repr=False)  # the text of the weights or of the Python file
    filename: str = ""  # for error messages


def parse_player(text: str) -> PlayerSpec:
    """Read a spec and the file that it names. No code in the file runs yet.

    >>> parse_player("cells@depth=3").limits
    Limits(depth=3, nodes=None, seconds=None)
    """
    base, suffix = _split(text.strip())
    limits = _limits(suffix, text) if suffix else Limits()
    word, name = base.lower(), Path(base).name + suffix
    if word in _BUILT_IN:
        if suffix:
            raise InputError(f"The player {word} takes no limit. Leave out {suffix!r}.")
        return PlayerSpec(_BUILT_IN[word], word)
    if word == "perfect":
        if limits.depth or limits.nodes:
            raise InputError(
                "The player perfect takes only a time limit, as in perfect@seconds=60."
            )
        return PlayerSpec("perfect", word + suffix, limits)
    if word in PRESETS:
        return PlayerSpec("weights", word + suffix, limits, Heuristic.load(word).to_toml())
    if word.endswith(".py"):
        return PlayerSpec("python", name, limits, read_text(base), base)
    if word.endswith(".toml") or _is_file(base):
        return PlayerSpec("weights", name, limits, Heuristic.load(base).to_toml(), base)
    known = (*_BUILT_IN, "perfect", *PRESETS)
    raise InputError(
        f"Unknown player {base!r}.{suggestion(word, known)} A player is random, level-1 to "
        f"level-10, perfect, {', '.join(PRESETS)}, a weights file (.toml) or a Python file (.py)."
    )


def named_file(text: str) -> str | None:
    """The spec's name, if it names a file that exists, whatever the file holds."""
    base, suffix = _split(text.strip())
    if suffix:
        _limits(suffix, text)
    return Path(base).name + suffix if _is_file(base) else None


def _is_file(text: str) -> bool:
    # Unlike Path's methods, these two never raise on text that cannot be a path.
    return os.path.isfile(os.path.expanduser(text))  # noqa: PTH111, PTH113


def _split(text: str) -> tuple[str, str]:
    """The player and its `@limit`. An @ may also belong to a path."""
    base, at, rest = text.rpartition("@")
    if not at or rest.lower().endswith((".py", ".toml")) or _is_file(text):
        return text, ""
    return base.rstrip(), at + rest


def _limits(suffix: str, spec: str) -> Limits:
    given: dict[str, object] = {}
    for part in suffix[1:].split(","):
        key, equals, value = (piece.strip() for piece in part.lower().partition("="))
        if not equals or key not in _LIMITS or key in given:
            hint = "" if key in _LIMITS else suggestion(key, _LIMITS)
            raise InputError(
                f"Player {spec!r}: cannot use the limit {part!r}.{hint} "
                "Write @depth=8, @nodes=50000 or @seconds=0.5."
            )
        given[key] = _number(value)
    try:
        return Limits.checked(**given)
    except InputError as error:
        raise InputError(f"Player {spec!r}: {error}") from None


def _number(text: str) -> object:
    """The number, or else the text, for `Limits` to refuse in its own words."""
    for convert in (int, float):
        with suppress(ValueError):
            return convert(text)
    return text
