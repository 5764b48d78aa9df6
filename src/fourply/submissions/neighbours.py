"""The files that go with a student's main file, under the names that the program knows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fourply.players.bundle import MAX_BUNDLE_BYTES, MAX_BUNDLE_FILES
from fourply.submissions.uploads import MEGABYTE, Upload, UploadError
from fourply.support.files import decode_bytes
from fourply.support.text import first_few

# Canvas numbers a file that is handed in again, and a browser one that it saves again.
COPY_MARK = r"( ?\(\d+\))?(-\d+)*"

_SMALL = 100_000  # bytes: data up to this size goes along whether or not the code mentions it
_MOST_LISTED = 5


def neighbours_of(
    main: Upload, source: str, files: Sequence[Upload], *, renumbered: bool
) -> tuple[dict[str, bytes], list[str]]:
    """What is in the main file's folder and below it, and notes on what had to be left out.

    Code comes first and then the smallest data, for as long as there is room. `source` is the main
    file's.
    """
    folder = main.parts[:-1]
    below = [
        replace(file, parts=file.parts[len(folder) :])
        for file in files
        if file is not main and file.parts[:-1][: len(folder)] == folder and not file.is_document
    ]
    named = sorted(_restored(below, renumbered), key=lambda f: (not _is_module(f), f.size))
    kept: dict[str, bytes] = {}
    notes, too_large, room = [], [], MAX_BUNDLE_BYTES
    for file in named:
        if not (_is_module(file) or _may_be_opened(file, source)):
            continue
        if file.size > room or len(kept) >= MAX_BUNDLE_FILES:
            too_large.append(file.path)
            continue
        try:
            kept[file.path] = file.read()
            room -= file.size
            if _is_module(file):
                source += decode_bytes(kept[file.path])
        except UploadError as error:
            notes.append(str(error))
    if too_large:
        notes.append(
            f"A program's other files may number {MAX_BUNDLE_FILES:,} and take "
            f"{MAX_BUNDLE_BYTES // MEGABYTE} MB, so it ran without "
            f"{first_few(too_large, _MOST_LISTED)}."
        )
    return kept, notes


def _may_be_opened(file: Upload, code: str) -> bool:
    """A class's screenshots and logs must not all be held in memory."""
    stem, dot, suffix = file.name.partition(".")
    if suffix == "ipynb":
        return bool(re.search(rf"\b(import|from) +{re.escape(stem)}\b", code))
    clues = stem, dot + suffix, *file.parts[:-1]
    return file.size <= _SMALL or any(clue and clue in code for clue in clues)


def _restored(files: Sequence[Upload], renumbered: bool) -> Iterator[Upload]:
    """No module can be called helper-1. Data can, so it gets both names."""
    taken = {file.parts for file in files}
    # Of several copies, the one with the highest number is the newest.
    for file in sorted(files, key=lambda file: (len(file.name), file.name), reverse=True):
        name = file.name
        if _is_module(file):
            name = re.sub(rf"(?<=.){COPY_MARK}\.py$", ".py", name, count=1)
        elif renumbered:
            name = re.sub(r"(?<=.)-\d+(?=(\.\w+)?$)", "", name)
        is_free = (parts := (*file.parts[:-1], name)) not in taken
        if is_free:
            taken.add(parts)
            yield replace(file, parts=parts)
        if not (is_free and _is_module(file)):
            yield file


def _is_module(file: Upload) -> bool:
    return file.name.endswith(".py")
