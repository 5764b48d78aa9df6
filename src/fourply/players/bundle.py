"""A user's Python program, with the files beside it, as plain data."""

from __future__ import annotations

import io
import os
from codecs import BOM_UTF8
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from fourply.players.neighbours import neighbours
from fourply.players.notebook import SUFFIX, NotebookError, cells_of, converted, is_notebook
from fourply.support.errors import InputError
from fourply.support.files import PathLike, decode_bytes, decode_stream, expanded, read_bytes

MAX_BUNDLE_BYTES = 20 * 10**6  # of the other files together
MAX_BUNDLE_FILES = 1000


@dataclass(frozen=True)
class Bundle:
    """It pickles, so another process or machine needs none of the user's folders."""

    name: str  # of the main file, as messages show it
    source: str = field(repr=False)  # the main file's Python
    # The other files, by their paths from the main file's folder, written with /.
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    folder: str = field(default="", compare=False)  # that holds them all on this machine, if any
    is_copy: bool = field(default=False, compare=False)  # that folder is ours, not the user's
    is_utf8: bool = field(default=True, compare=False)  # the main file was saved so, with no BOM

    @property
    def is_plain_text(self) -> bool:
        return "\0" not in self.source and not self.source.startswith(("%PDF", "{\\rtf"))

    def mentions(self, name: str) -> bool:
        helpers = (content for path, content in self.files if path.endswith(".py"))
        return name in self.source or any(name.encode() in content for content in helpers)

    def label(self, path: str) -> str:
        """What messages call one of the other files."""
        return os.path.join(os.path.dirname(self.name), *path.split("/"))  # noqa: PTH118, PTH120


def bundle_of(name: str, content: bytes, files: Mapping[str, bytes] | None = None) -> Bundle:
    """From the main file as it was saved, and its neighbours."""
    source, written = python_of(name, content)
    others = dict(files or {})
    for path in [path for path in others if path.endswith(SUFFIX)]:
        python, its_files = python_of(path, others[path])
        others |= {**its_files, path: python.encode(errors="replace")}  # without its outputs
    is_utf8 = content.decode(errors="ignore").encode() == content and content[:3] != BOM_UTF8
    return Bundle(name, source, tuple(sorted((others | written).items())), is_utf8=is_utf8)


def read_bundle(path: PathLike, *, travels: bool = True, is_confined: bool = False) -> Bundle:
    """A file, and the neighbours that it imports or names. The limits are for one that travels.

    What is over them stays behind if `__file__` will lead to it: see `Surroundings`.
    """
    main, content = expanded(path).absolute(), read_bytes(path)
    main = main.parent.resolve() / main.name
    source, _ = python_of(main.name, content)
    files: dict[str, bytes] = {}
    size = 0
    reads_in_place = not is_confined and os.path.isabs(path) and "__file__" in source  # noqa: PTH117
    for file in neighbours(main, source, lambda f: python_of(f.name, read_bytes(f))[0]):
        name = file.relative_to(main.parent).as_posix()
        more = file.stat().st_size
        if travels and (size + more > MAX_BUNDLE_BYTES or len(files) == MAX_BUNDLE_FILES):
            if reads_in_place:
                continue
            raise InputError(
                f"{path} uses {name}, which takes its helpers and data past the limit of "
                f"{MAX_BUNDLE_BYTES // 10**6} MB in {MAX_BUNDLE_FILES:,} files. Make them smaller, "
                "or open that file by its full path, which leaves it on this machine."
            )
        files[name] = read_bytes(file)
        size += more
    bundle = bundle_of(str(path), content, files)
    has_notebook = cells_of("", source) or any(name.endswith(SUFFIX) for name in files)
    return bundle if has_notebook else replace(bundle, folder=str(main.parent))


def python_of(name: str, content: bytes) -> tuple[str, dict[str, bytes]]:
    """A file's Python, and the files that it makes if it is a notebook.

    A damaged notebook stays as it is, and is reported when it is run.
    """
    text = decode_bytes(content)
    if is_notebook(name, text):
        with suppress(NotebookError):  # its pictures may take it past the limit for text
            return converted(decode_stream(io.BufferedReader(io.BytesIO(content))).read())
    return text, {}
