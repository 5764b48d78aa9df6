"""Finding a tournament's entries in its arguments: players, folders of files and downloads."""

from __future__ import annotations

import logging
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from fourply.arena.tournaments.class_entries import Assignment
from fourply.arena.tournaments.entrant import Entrant
from fourply.players.kinds import KINDS
from fourply.players.spec import is_engine, named_file, parse_player
from fourply.submissions.systems import is_from_a_system
from fourply.support.errors import InputError
from fourply.support.files import expanded
from fourply.support.text import encodable

_log = logging.getLogger(__name__)

_SUFFIXES = {kind.suffix for kind in KINDS.values() if kind.suffix}
_PACKED_SUFFIXES = (".ipynb", ".zip", ".py.txt")
_IGNORED_PREFIXES = (".", "__")  # hidden files, macOS's `._` twins and __init__.py


def is_download(argument: str, known: Collection[str], *, in_class: bool) -> bool:
    """Whether it holds a class's submissions, and not files that are each an entry.

    A folder whose files a store already knows by name goes on being read that way.
    """
    if not is_folder(argument):
        return argument.lower().endswith(".zip") and not is_engine(argument)
    paths = _visible(argument)
    files = list(filter(_is_entry, paths))
    if any(encodable(file.name) in known for file in files):
        return False
    if 2 * sum(is_from_a_system(path.name) for path in paths) > len(paths):
        return True
    return sum(map(_may_hold_an_entry, paths)) > (0 if in_class else len(files))


def is_folder(argument: str) -> bool:
    return bool(argument) and os.path.isdir(expanded(argument))  # noqa: PTH112 (is_dir may raise)


def find_entries(
    arguments: Iterable[str],
    downloads: Mapping[str, Assignment] | None = None,
    *,
    in_class: bool = False,
    settled: Mapping[str, str] | None = None,
) -> list[Entrant]:
    """The entries that the arguments stand for, in the order of their names.

    `downloads` has the arguments that are a class's. `settled` has the digests of the entries of an
    event that is being resumed.
    """
    entries: dict[str, tuple[Entrant, str]] = {}
    for argument in arguments:
        if downloads and argument in downloads:
            found = [(entry, argument) for entry in downloads[argument].entries(argument)]
        else:
            found = list(_files_of(argument, in_class, settled or {}))
        for entry, place in found:
            if entry.name in entries:
                raise InputError(
                    f"Two entries are called {entry.name}: {entries[entry.name][1]} and {place}. "
                    "Rename one, or leave it out."
                )
            entries[entry.name] = entry, place
    return [entries[name][0] for name in sorted(entries)]


def _files_of(
    argument: str, in_class: bool, settled: Mapping[str, str]
) -> Iterator[tuple[Entrant, str]]:
    entries = {}
    for text in _specs_in(argument):
        entry = _entry(text)
        alone = replace(entry, spec=entry.spec and replace(entry.spec, beside=None))
        # In a class's folder, the neighbours are other students' work.
        stays_alone = (in_class and is_folder(argument)) or settled.get(entry.name) == alone.digest
        entries[text] = alone if stays_alone else entry
    helpers = _helpers(list(entries.values())) - settled.keys()
    if helpers:
        _log.warning(
            "Other entries import these, so they do not play: %s.", ", ".join(sorted(helpers))
        )
    return ((entry, text) for text, entry in entries.items() if entry.name not in helpers)


def _helpers(entries: Sequence[Entrant]) -> set[str]:
    """The Python entries that another carries with it, unless they carry that one too."""
    carried = {
        entry.name: dict(entry.spec.bundle.files)
        for entry in entries
        if entry.spec and entry.spec.traits.runs_user_code
    }
    return {
        name
        for user, files in carried.items()
        for name in files.keys() & carried.keys()
        if user not in carried[name]
    }


def _specs_in(argument: str) -> Iterator[str]:
    if not is_folder(argument):
        if argument.endswith(("/", os.sep)) and not is_engine(argument):
            raise InputError(f"There is no folder {argument}. Check its name.")
        yield argument
        return
    paths = _visible(argument)
    if not (files := list(filter(_is_entry, paths))):
        raise InputError(
            f"The folder {argument} has no entries. Put .py or .toml files directly in it."
        )
    if missed := [path.name for path in paths if _may_hold_an_entry(path)]:
        _log.warning(
            "Only .py and .toml files directly in %s are entries. These are left out: %s. If they "
            "are students' work, pass --class and name a new store.",
            argument,
            ", ".join(missed),
        )
    yield from map(str, files)


def _visible(folder: str) -> list[Path]:
    paths = sorted(expanded(folder).iterdir())
    return [path for path in paths if not path.name.startswith(_IGNORED_PREFIXES)]


def _is_entry(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and path.is_file()


def _may_hold_an_entry(path: Path) -> bool:
    return _is_packed(path) or (
        path.is_dir() and any(file.suffix == ".py" or _is_packed(file) for file in path.rglob("*"))
    )


def _is_packed(path: Path) -> bool:
    return path.name.lower().endswith(_PACKED_SUFFIXES)


def _entry(text: str) -> Entrant:
    try:
        spec = parse_player(text)
    except InputError as error:
        # A mistyped argument is the organiser's to fix now. A bad file must not stop the rest.
        if (name := named_file(text)) is None:
            if not {".", "@", ":"} & set(text):  # so it may as well be a mistyped folder
                raise InputError(f"{error} There is no folder of that name either.") from None
            raise
        return Entrant(encodable(name), None, encodable(str(error)))
    spec = replace(spec, name=encodable(spec.name), filename=encodable(spec.filename))
    return Entrant(spec.name, spec)
