"""A tournament's entries: finding them, and trying each before the first game."""

from __future__ import annotations

import hashlib
import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from fourply.arena.play import load_error
from fourply.players.kinds import KINDS
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec, named_file, parse_player
from fourply.support.errors import InputError
from fourply.support.files import expanded
from fourply.support.text import encodable

_log = logging.getLogger(__name__)

_SUFFIXES = {kind.suffix for kind in KINDS.values() if kind.suffix}
_PACKED_SUFFIXES = (".ipynb", ".zip", ".py.txt")
_IGNORED_PREFIXES = (".", "__")  # hidden files, macOS's `._` twins and __init__.py


@dataclass(frozen=True)
class Entrant:
    name: str
    spec: PlayerSpec | None
    error: str = ""  # why there is no spec

    @property
    def digest(self) -> str:
        """Changes whenever the way it plays might."""
        spec = self.spec
        content = ascii(spec and (spec.kind, astuple(spec.limits), spec.source))
        return hashlib.sha256(content.encode()).hexdigest()


def find_entries(arguments: Iterable[str]) -> list[Entrant]:
    """The entries that player specs and folders of files stand for, in the order of their names."""
    entries: dict[str, tuple[Entrant, str]] = {}
    for text in (text for argument in arguments for text in _specs_in(argument)):
        entry = _entry(text)
        if entry.name in entries:
            raise InputError(
                f"Two entries are called {entry.name}: {entries[entry.name][1]} and {text}. "
                "Rename one, or leave it out."
            )
        entries[entry.name] = entry, text
    return [entries[name][0] for name in sorted(entries)]


def entry_error(limits: MoveLimits, entry: Entrant) -> str:
    """A task that loads an entry, and returns what is wrong with it, if anything."""
    error = load_error(limits, entry.spec) if entry.spec else ""
    return f"It did not load. {error}" if error else entry.error


def _specs_in(argument: str) -> Iterator[str]:
    folder = expanded(argument)
    if not (argument and os.path.isdir(folder)):  # noqa: PTH112 (is_dir raises on odd text)
        if argument.endswith(("/", os.sep)):
            raise InputError(f"There is no folder {argument}. Check its name.")
        yield argument
        return
    paths = [
        path for path in sorted(folder.iterdir()) if not path.name.startswith(_IGNORED_PREFIXES)
    ]
    files = [path for path in paths if path.suffix.lower() in _SUFFIXES and path.is_file()]
    if not files:
        raise InputError(
            f"The folder {argument} has no entries. Put .py or .toml files directly in it."
        )
    if missed := [path.name for path in paths if _may_hold_an_entry(path)]:
        _log.warning(
            "Only .py and .toml files directly in %s are entries. These are left out: %s.",
            argument,
            ", ".join(missed),
        )
    yield from map(str, files)


def _may_hold_an_entry(path: Path) -> bool:
    """Work that was handed in the wrong way must not be dropped without a word."""
    return path.name.lower().endswith(_PACKED_SUFFIXES) or (
        path.is_dir() and any(path.glob("*.py"))
    )


def _entry(text: str) -> Entrant:
    try:
        spec = parse_player(text)
    except InputError as error:
        # A mistyped argument is the organiser's to fix now. A bad file must not stop the rest.
        if (name := named_file(text)) is None:
            if not {".", "@"} & set(text):  # so it may as well be a mistyped folder
                raise InputError(f"{error} There is no folder of that name either.") from None
            raise
        return Entrant(encodable(name), None, encodable(str(error)))
    spec = replace(spec, name=encodable(spec.name), filename=encodable(spec.filename))
    return Entrant(spec.name, spec)
