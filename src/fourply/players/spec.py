"""Player specs, such as `random`, `strong@depth=8` or `mine.py@seconds=0.5`."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from fourply.heuristics.heuristic import PRESETS
from fourply.players import notebook
from fourply.players.bundle import Bundle, read_bundle
from fourply.players.kinds import KINDS, LIMIT_NAMES, PlayerKind
from fourply.players.ugi_command import EngineCommand
from fourply.search.limits import Limits
from fourply.support.errors import InputError, suggestion

_KIND_OF_NAME = {name: key for key, kind in KINDS.items() for name in kind.names}
_KIND_OF_SUFFIX = {kind.suffix: key for key, kind in KINDS.items() if kind.suffix}
_KIND_OF_SUFFIX[notebook.SUFFIX] = "python"
_LIMIT_EXAMPLES = {"depth": "@depth=8", "nodes": "@nodes=50000", "seconds": "@seconds=60"}
# Any other @ belongs to the command: one in a path, or inside quotes.
_ENGINE = re.compile(r"""(?is)ugi:\s*(.*?)\s*(@\s*[a-z]+\s*=[^@/\\'"]*)?""")


@dataclass(frozen=True)
class PlayerSpec:
    """All it takes to make a player, as plain data: another process needs none of its files."""

    kind: str  # a key of KINDS
    name: str  # for people: a file goes by its name, without its folder
    limits: Limits = field(default_factory=Limits)  # as typed: with none, the kind's default holds
    source: str = field(default="", repr=False)  # the text of the weights or of the Python file
    filename: str = ""  # for error messages
    beside: Bundle | None = field(default=None, repr=False)  # what a Python file came with
    command: EngineCommand | None = None  # an engine's, whose `source` is then a hash of its files

    @classmethod
    def of(cls, bundle: Bundle, limits: Limits) -> PlayerSpec:
        return cls("python", bundle.name, limits, bundle.source, bundle.name, bundle)

    @property
    def bundle(self) -> Bundle:
        name = self.filename or self.name
        return replace(self.beside or Bundle("", ""), name=name, source=self.source)

    @property
    def traits(self) -> PlayerKind:
        return KINDS[self.kind]


def parse_player(text: str, *, travels: bool = True) -> PlayerSpec:
    """Read a spec and the file that it names. No code in the file runs yet.

    A player that `travels` to a worker is held to the limits on a bundle.

    >>> parse_player("cells@depth=3").limits
    Limits(depth=3, nodes=None, seconds=None)
    """
    if engine := _engine(text):
        return engine
    base, suffix = _split(text.strip())
    limits = _limits(suffix, text) if suffix else Limits()
    word = base.lower()
    key = _KIND_OF_NAME.get(word) or _kind_of_file(base)
    kind = KINDS[key]
    if any(value and name not in kind.limits for name, value in vars(limits).items()):
        allowed = " or ".join(_LIMIT_EXAMPLES[name] for name in kind.limits)
        takes = f"only a limit such as {allowed}" if allowed else "no limit"
        raise InputError(f"The player {word} takes {takes}. Leave out {suffix!r}.")
    if word in kind.names:
        return PlayerSpec(key, word + suffix, limits, kind.read(word))
    if kind.runs_user_code:
        bundle = read_bundle(base, travels=travels)
        return replace(PlayerSpec.of(bundle, limits), name=Path(base).name + suffix)
    return PlayerSpec(key, Path(base).name + suffix, limits, kind.read(base), base)


def is_engine(text: str) -> bool:
    """Whether it is a command. A file's name never is: a folder or a * may have supplied it."""
    return bool(_ENGINE.fullmatch(text.strip())) and not os.path.lexists(text)


def _engine(text: str) -> PlayerSpec | None:
    if not (is_engine(text) and (parts := _ENGINE.fullmatch(text.strip()))):
        return None
    typed, suffix = parts.groups("")
    limits, command = _limits(suffix, text) if suffix else Limits(), EngineCommand.parse(typed)
    name = f"ugi:{typed}{suffix}"
    return PlayerSpec("ugi", name, limits, command.fingerprint(), typed, command=command)


def _kind_of_file(path: str) -> str:
    for suffix, key in _KIND_OF_SUFFIX.items():
        if path.lower().endswith(suffix):
            return key
    if _is_file(path):
        return "weights"
    raise InputError(
        f"Unknown player {path!r}.{suggestion(path.lower(), tuple(_KIND_OF_NAME))} A player is "
        f"random, level-1 to level-10, mcts, perfect, {', '.join(PRESETS)}, a weights file "
        "(.toml), a Python file (.py or .ipynb) or ugi:COMMAND."
    )


def named_file(text: str) -> str | None:
    """The spec's name, if it names a file that exists, whatever the file holds."""
    if is_engine(text):
        return None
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
    if not at or rest.lower().endswith(tuple(_KIND_OF_SUFFIX)) or _is_file(text):
        return text, ""
    return base.rstrip(), at + rest


def _limits(suffix: str, spec: str) -> Limits:
    given: dict[str, object] = {}
    for part in suffix[1:].split(","):
        key, equals, value = (piece.strip() for piece in part.lower().partition("="))
        if not equals or key not in LIMIT_NAMES or key in given:
            hint = "" if key in LIMIT_NAMES else suggestion(key, LIMIT_NAMES)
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
