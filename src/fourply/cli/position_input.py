"""Positions from the command line: typed, in a file, or on standard input."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

from fourply.cli.output import note
from fourply.formats.forms import Found, Hints, Reading
from fourply.formats.lines import MAX_RECORD
from fourply.formats.moves import count_moves
from fourply.formats.position_files import read_file
from fourply.formats.positions import only_reading, read_position
from fourply.formats.readers.npy_files import array_behind, read_array
from fourply.game.board import Board
from fourply.support.files import decode_stream, expanded, open_text

_LIKE_A_PATH = re.compile(r"[^\s?|]*\w\.(?i:txt|csv|tsv|jsonl?|data|md|npy)|[.~]{0,2}/[\w./-]+")


class Source(NamedTuple):
    """A stream of positions. It is `live` if whoever writes it may be waiting for answers."""

    name: str
    found: Iterator[Found]
    live: bool = False

    def is_in(self, file: Path) -> bool:
        """Whether it may come from that file. A pipe may come from any."""
        origin = expanded(self.name)
        return self.name == _name("-") or (
            origin.is_file() and file.is_file() and origin.samefile(file)
        )


class Given(NamedTuple):
    """An argument's text, or that of the file which it names."""

    text: str
    name: str | None = None
    array: Reading | None = None  # in place of text, from a NumPy file

    def reading(self, hints: Hints) -> Reading:
        reading = self.array or read_position(self.text, hints, name=self.name)
        for said in reading.notes:
            note((said, "dim"))
        return reading


def board_from(argument: str, hints: Hints) -> Board:
    return reading_from(argument, hints).board


def reading_from(argument: str, hints: Hints) -> Reading:
    """The one position that a POSITION argument gives or names. Its notes are shown."""
    return given_by(argument, hints).reading(hints)


def given_by(argument: str, hints: Hints) -> Given:
    """What the argument gives or names, which for standard input can be asked only once."""
    if not names_file(argument, hints):
        return Given(argument)
    with _opened(argument) as stream:
        if array := array_behind(stream):
            return Given(
                "", _name(argument), only_reading(read_array(array, hints), _name(argument))
            )
        return Given(stream.read(MAX_RECORD + 1), _name(argument))


def names_file(argument: str, hints: Hints) -> bool:
    """Whether to open the argument. A path that is plainly one is opened, to say what is wrong."""
    if argument == "-" or _LIKE_A_PATH.fullmatch(argument[:500]):
        return True
    path = expanded(argument)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return False
    if count_moves(argument, hints) is None:
        return True
    if path.is_dir():
        return False
    note((f"Reading the file {argument}. For those moves, write [{argument}].", "dim"))
    return True


@contextmanager
def file_source(path: str, hints: Hints) -> Iterator[Source]:
    with _opened(path) as stream:
        name, live = _name(path), not stream.seekable()

        def found() -> Iterator[Found]:
            yield from read_file(stream, hints, name=name, live=live)
            if path != "-":
                stream.close()  # or on Windows the output could not replace it

        yield Source(name, found(), live)


def _name(path: str) -> str:
    return "stdin" if path == "-" else path


@contextmanager
def _opened(path: str) -> Iterator[TextIO]:
    if path != "-":
        with open_text(path) as stream:
            yield stream
    elif isinstance(sys.stdin, io.StringIO):
        yield sys.stdin
    else:
        # A stream of its own, since Python cannot exit while a thread is reading sys.stdin.
        yield decode_stream(open(0, "rb", closefd=False))  # noqa: SIM115
