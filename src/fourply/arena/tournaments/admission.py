"""Starting an event in a store, or making sure that it is the event already there."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial

from fourply.arena.openings import fair_openings
from fourply.arena.tournaments.entrant import Entrant, entry_error
from fourply.arena.tournaments.settings import TournamentSettings
from fourply.arena.tournaments.store import Admission, Event, Store, StoreError
from fourply.formats.moves import move_string
from fourply.support.errors import InputError
from fourply.support.executor import Advance, Executor
from fourply.support.text import first_few

_OPENINGS = 100  # enough that no one opening colours the standings
_NAMES_SHOWN = 5


def admit(
    store: Store,
    entries: Sequence[Entrant],
    rules: TournamentSettings,
    executor: Executor,
    *,
    update: bool = False,
    advance: Advance = lambda _: None,
) -> Event:
    """Load the entries and record the event. The store changes only if all is well.

    An entry is tried once, so that a resumed event has the same players. `update` accepts new,
    changed and withdrawn entries, and tries broken ones again.
    """
    digests, earlier = {entry.name: entry.digest for entry in entries}, store.event()
    known = earlier.entries if earlier else {}
    stale = [name for name in known if known[name].digest != digests.get(name)]
    if earlier:
        _require_same_event(store, earlier, rules, digests)
        if not update:
            _require_same_entries(store, known, digests, stale)
            return earlier
        store.games()  # a damaged store is refused before any game is dropped
    admitted = {name: known[name] for name in known if name not in stale and not known[name].error}
    untried = [entry for entry in entries if entry.name not in admitted]
    advance(len(admitted))
    with closing(executor.map(partial(entry_error, rules.limits), untried)) as errors:
        for entry, error in zip(untried, errors, strict=True):
            admitted[entry.name] = Admission(digests[entry.name], error)
            advance(1)
    _require_enough(admitted, rules)
    event = Event(rules.settings, earlier.openings if earlier else _openings(rules), admitted)
    store.save_event(event, forget=stale)
    return event


def _openings(rules: TournamentSettings) -> list[str]:
    most = max(_OPENINGS, rules.pairs)
    boards = rules.openings or fair_openings(rules.pairs, most, rules.seed, rules.geometry)
    return [move_string(board) for board in boards]


def _require_same_event(
    store: Store, earlier: Event, rules: TournamentSettings, digests: Mapping[str, str]
) -> None:
    def option(name: str, value: object) -> str:
        if value is True:
            return f"--{name}"
        return f"no --{name}" if value is None else f"--{name} {value}"

    differences = [
        f"{option(name, was)} where this has {option(name, now)}"
        for name, now in rules.settings.items()
        if (was := earlier.settings.get(name)) != now
    ]
    if digests.keys().isdisjoint(earlier.entries):
        differences.append(f"other entries ({first_few(sorted(earlier.entries), _NAMES_SHOWN)})")
    if differences:
        raise StoreError(
            f"{store.path} holds a different event, which has {', and '.join(differences)}. "
            "Repeat that event's command to resume it, or name another store."
        )


def _require_same_entries(
    store: Store, known: Mapping[str, Admission], digests: Mapping[str, str], stale: Sequence[str]
) -> None:
    changes = {
        "changed": [name for name in stale if name in digests],
        "missing": [name for name in stale if name not in digests],
        "new": [name for name in digests if name not in known],
    }
    if found := [
        f"{change}: {first_few(sorted(names), _NAMES_SHOWN)}"
        for change, names in changes.items()
        if names
    ]:
        raise StoreError(
            f"The entries are not those that {store.path} began with ({'; '.join(found)}).\n"
            "Pass --update to drop the games of changed and missing entries and play what is then "
            "missing, or name another store."
        )


def _require_enough(admitted: Mapping[str, Admission], rules: TournamentSettings) -> None:
    errors = [f"\n\n{name}: {error}" for name, (_, error) in admitted.items() if error]
    count = len(admitted) - len(errors)
    if count < 2:
        raise InputError(
            f"A tournament needs two entries that load, and this has {count}.{''.join(errors)}"
        )
    most = count - 1 + count % 2
    if (rules.swiss_rounds or 0) > most:
        raise InputError(
            f"{count} entries have all met by round {most}. Ask for at most --swiss {most}, or "
            "leave it out for a round robin."
        )
