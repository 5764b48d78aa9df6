"""A tournament's results, in a SQLite file that survives being killed at any moment."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from fourply.arena.game import Game
from fourply.arena.tournaments.aliases import new_aliases
from fourply.arena.tournaments.schedule import Slot
from fourply.arena.tournaments.store_checks import GameCheck, check_entry, checked_event
from fourply.support.errors import FourplyError, InputError
from fourply.support.files import PathLike, check_writable, expanded

APPLICATION_ID = int.from_bytes(b"4ply")
SCHEMA_VERSION = 2  # version 1 has the same tables, but its settings name no board

_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {SCHEMA_VERSION};
    CREATE TABLE event (settings TEXT NOT NULL, openings TEXT NOT NULL);
    CREATE TABLE entries (name TEXT PRIMARY KEY, digest TEXT NOT NULL, error TEXT NOT NULL);
    CREATE TABLE games (
        round INTEGER, x TEXT, o TEXT, number INTEGER,
        moves TEXT NOT NULL, result TEXT NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL,
        PRIMARY KEY (round, x, o, number)
    ) WITHOUT ROWID;
    COMMIT;
"""
# Only a class's store has this table. A reader that does not know of it loses nothing.
_ALIASES = "CREATE TABLE IF NOT EXISTS aliases (name TEXT PRIMARY KEY, alias TEXT NOT NULL UNIQUE)"


class StoreError(FourplyError):
    """The store is in use, damaged, or belongs to something else."""


class Admission(NamedTuple):
    digest: str
    error: str  # empty if the entry loaded


class Event(NamedTuple):
    settings: Mapping[str, Any]
    openings: Sequence[str]
    entries: Mapping[str, Admission]

    @property
    def broken(self) -> dict[str, str]:
        """The error of each entry that did not load."""
        return {name: error for name, (_, error) in sorted(self.entries.items()) if error}


class Store:
    """Any thread may use it, but only one at a time."""

    def __init__(self, connection: sqlite3.Connection, path: PathLike) -> None:
        self._connection, self.path = connection, path

    def event(self) -> Event | None:
        rows = self._connection.execute("SELECT settings, openings FROM event").fetchall()
        entries = {}
        for name, *admission in self._connection.execute("SELECT name, digest, error FROM entries"):
            with self._reading(f"the row of `entries` named {name!r:.60}"):
                check_entry(name, *admission)
            entries[name] = Admission(*admission)
        if not (rows or entries or self._connection.execute("SELECT 1 FROM games").fetchone()):
            return None
        with self._reading("the table `event`"):
            return Event(*checked_event(rows), entries)

    def save_event(self, event: Event, *, forget: Sequence[str] = ()) -> None:
        """Replace the event, and drop the games of the entries in `forget`: all or nothing."""
        with self._connection as database:
            database.execute("BEGIN")
            database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            database.execute("DELETE FROM event")
            database.execute("DELETE FROM entries")
            texts = json.dumps(event.settings), json.dumps(event.openings)
            database.execute("INSERT INTO event VALUES (?, ?)", texts)
            entries = ((name, *admission) for name, admission in event.entries.items())
            database.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)
            database.executemany("DELETE FROM games WHERE ? IN (x, o)", zip(forget))

    def games(self) -> dict[Slot, Game]:
        if (event := self.event()) is None:
            return {}
        players = event.entries.keys() - event.broken.keys()
        check, games = GameCheck(event.settings, event.openings, players), {}
        query = "SELECT round, x, o, number, moves, result, reason, detail FROM games"
        for round_, x, o, number, *rest in self._connection.execute(query):
            slot, game = Slot(round_, x, o, number), Game(x, o, *rest)
            row = f"the row of `games` with round {round_!r}, x {x!r}, o {o!r}, number {number!r}"
            with self._reading(row, "Delete the row with an SQLite tool to play that game again"):
                check(slot, game)
            games[slot] = game
        return games

    def add(self, slot: Slot, game: Game) -> None:
        """The game is committed when this returns."""
        row = *slot, game.moves, game.result, game.reason, game.detail
        self._connection.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def aliases(self, names: Sequence[str]) -> dict[str, str]:
        """Each name keeps the alias that it is first given, even while it is withdrawn."""
        with self._connection as database:
            database.execute("BEGIN")
            database.execute(_ALIASES)
            given = dict(database.execute("SELECT name, alias FROM aliases"))
            new = new_aliases(names, given)
            database.executemany("INSERT INTO aliases VALUES (?, ?)", new.items())
        return {name: str(given.get(name) or new[name]) for name in names}

    @contextmanager
    def _reading(self, place: str, fix: str = "Correct it with an SQLite tool") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise StoreError(
                f"{self.path} is damaged, in {place}. {error}\n"
                f"The store is left as it is. {fix}, restore a backup, or name another store."
            ) from None


@contextmanager
def open_store(path: PathLike) -> Iterator[Store]:
    """Open or create a store, and lock it until the block or the process ends."""
    check_writable(path, overwrite=True)
    file = expanded(path).absolute()  # so that ":memory:" is a name like any other
    if file.is_file() and file.stat().st_size == 1:  # SQLite would take it for empty
        raise _not_a_store(path)
    try:
        connection = sqlite3.connect(file, timeout=0, isolation_level=None, check_same_thread=False)
        with closing(connection):
            # Damaged text is then refused by the checks, which name its row.
            connection.text_factory = lambda text: text.decode(errors="replace")
            _claim(connection, path)
            yield Store(connection, path)
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            raise StoreError(
                f"{path} is in use. Wait for the tournament or program that has it open to end, "
                "or name another store."
            ) from None
        if name == "SQLITE_NOTADB":
            raise _not_a_store(path) from None
        raise StoreError(f"Cannot use the store {path}: {error}.") from None


def stored_event(path: PathLike) -> Event | None:
    """The event that a store holds. If there is no store, none is made."""
    if not os.path.isfile(expanded(path)):  # noqa: PTH113 (is_file raises on odd text)
        return None
    with open_store(path) as store:
        return store.event()


def _claim(connection: sqlite3.Connection, path: PathLike) -> None:
    # In this mode SQLite keeps its lock between transactions, and the system frees it on a kill.
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    connection.execute("BEGIN EXCLUSIVE")
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    connection.execute("ROLLBACK")
    if (application, version, tables) == (0, 0, 0):
        connection.executescript(_SCHEMA)
    elif application != APPLICATION_ID:
        raise _not_a_store(path)
    elif not 1 <= version <= SCHEMA_VERSION:
        raise StoreError(
            f"{path} has schema version {version}, and this Fourply reads up to version "
            f"{SCHEMA_VERSION}. Use the Fourply that wrote it, or name another store."
        )
    # A commit then waits for no disk. A power cut can lose the last games, but never the file.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")


def _not_a_store(path: PathLike) -> StoreError:
    return StoreError(f"{path} is not a tournament store, and is left as it is. Name another file.")
