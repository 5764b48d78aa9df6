"""The COMMAND of `ugi:COMMAND`. No shell ever sees it."""

from __future__ import annotations

import hashlib
import os
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from fourply.support.errors import InputError
from fourply.support.files import WINDOWS

_WRITTEN_BY_ENGINES = ".log"


class EngineCommand(NamedTuple):
    words: tuple[str, ...]
    folder: str  # where it was typed, and so where it runs
    files: tuple[str, ...]  # the words that name files

    @classmethod
    def parse(cls, text: str) -> EngineCommand:
        words = tuple(map(os.path.expanduser, [text] if _is_file(text) else _words(text)))
        if not words:
            raise InputError("Write a command after ugi:, as in 'ugi:node engine.js'.")
        if "\0" in text:
            raise InputError(f"A NUL character cannot be part of a command: {text!r}.")
        named = (word for word in words if not word.lower().endswith(_WRITTEN_BY_ENGINES))
        command = cls(words, str(Path.cwd()), tuple(filter(_is_file, named)))
        if command._program() is None:
            raise InputError(_not_runnable(words[0]))
        return command

    def argv(self) -> list[str]:
        """For this machine, which may be a cluster's. What it lacks must cost nobody a game."""
        program = self._program()
        paths = (Path(self.folder, file) for file in ("", *self.files))
        missing = next((path for path in paths if not path.exists()), None)
        if missing or program is None:
            raise InputError(
                f"Cannot start ugi:{shlex.join(self.words)}, because {missing or self.words[0]} is "
                "missing. Put it there and run the command again. Engines are not sent to a "
                "cluster: every worker needs the same files in the same folder."
            )
        return [program, *self.words[1:]]

    def fingerprint(self) -> str:
        """Changes when a file that the command names does."""
        hashes = []
        for name in self.files:
            try:
                with Path(self.folder, name).open("rb") as file:
                    hashes.append(hashlib.file_digest(file, "sha256").hexdigest())
            except PermissionError:  # a program can be run without being readable
                hashes.append("")
        return " ".join(hashes)

    def _program(self) -> str | None:
        name = self.words[0]
        return shutil.which(name if Path(name).name == name else Path(self.folder, name))


def _words(text: str) -> list[str]:
    reader = shlex.shlex(text, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if WINDOWS:
        reader.escape = ""  # there, a backslash is part of a path
    try:
        return list(reader)
    except ValueError:
        raise InputError(
            f"The command {text!r} has a quote that is not closed, or ends with a backslash. "
            "Correct it."
        ) from None


def _not_runnable(name: str) -> str:
    if not _is_file(name):
        return (
            f"There is no program {name!r}. Check its name, and put quotes round a path that has "
            "spaces."
        )
    if os.access(name, os.X_OK) and Path(name).name == name:
        return f"To run {name} from this folder, write ugi:./{name}."
    return (
        f"{name} cannot be run by itself. Name the program that runs it, as in "
        "'ugi:node engine.js', or allow it to run with chmod +x."
    )


def _is_file(word: str) -> bool:
    return os.path.isfile(os.path.expanduser(word))  # noqa: PTH111, PTH113 (these never raise)
