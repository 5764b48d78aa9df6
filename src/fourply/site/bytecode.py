"""Python compiled ahead of time. In a browser, compiling would take most of the start."""

from __future__ import annotations

import hashlib
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from fourply.site.downloads import (
    NPM_PINS,
    Files,
    node_modules,
    node_tool,
    run,
    site_cache,
    unzipped,
)
from fourply.support.archives import zipped
from fourply.support.errors import FourplyError

_SCRIPT = Path(__file__).with_name("compile.mjs")


def compiled(files: Files, place: str) -> Files:
    """Each .py file becomes a .pyc. `place` is their folder in Pyodide, for tracebacks."""
    sources = {f"{place}/{name}": data for name, data in files.items() if name.endswith(".py")}
    try:
        bytecode = _cached(sources)
    except sqlite3.Error as error:
        raise FourplyError(
            f"Cannot use the cache in {site_cache()}: {error}. Delete that folder, and try again."
        ) from None
    return dict(
        (f"{name}c", bytecode[f"{place}/{name}"]) if name.endswith(".py") else (name, data)
        for name, data in files.items()
    )


def _cached(sources: Files) -> Files:
    compiler = NPM_PINS["pyodide"].encode() + _SCRIPT.read_bytes()
    keys = {
        path: hashlib.sha256(b"\0".join((compiler, path.encode(), source))).digest()
        for path, source in sources.items()
    }
    site_cache().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(site_cache() / "bytecode.db", timeout=120)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS bytecode (key BLOB PRIMARY KEY, code BLOB)")
        found = {
            path: code
            for path, key in keys.items()
            for (code,) in store.execute("SELECT code FROM bytecode WHERE key = ?", (key,))
        }
        if missing := {path: source for path, source in sources.items() if path not in found}:
            new = _compile(missing)
            with store:
                rows = [(keys[path], code) for path, code in new.items()]
                store.executemany("INSERT OR REPLACE INTO bytecode VALUES (?, ?)", rows)
            found |= new
    return found


def _compile(sources: Files) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        given, made = Path(scratch, "sources.zip"), Path(scratch, "bytecode.zip")
        given.write_bytes(zipped(sources))
        run([node_tool("node"), _SCRIPT, node_modules() / "pyodide", given, made], "compile Python")
        return unzipped(made.read_bytes())
