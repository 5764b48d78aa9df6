"""Reading text however it was saved, and writing files without ever leaving half of one."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from fourply.support.errors import FourplyError, InputError

PathLike = str | os.PathLike[str]

MAX_TEXT_CHARACTERS = 4_000_000


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 nearly always come from an editor that saves Windows-1252."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("fourply-cp1252", _as_windows_text)


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1:2] == b"\0":
        return "utf-16-le"
    if start[:1] == b"\0":
        return "utf-16-be"
    return "utf-8-sig"


def decode_stream(stream: io.BufferedReader) -> TextIO:
    """Text with plain newlines, whatever the stream's encoding and line ends."""
    return io.TextIOWrapper(stream, _encoding(stream.peek(4)), errors="fourply-cp1252")


def open_bytes(path: PathLike) -> io.BufferedReader:
    file = expanded(path)
    try:
        return file.open("rb")
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {_cause(error)}. Check the path.") from None


@contextmanager
def open_text(path: PathLike) -> Iterator[TextIO]:
    """Open a user's text file for streaming."""
    with open_bytes(path) as stream:
        yield decode_stream(stream)


def read_bytes(path: PathLike) -> bytes:
    with open_bytes(path) as stream:
        return stream.read()


def read_text(path: PathLike) -> str:
    """The whole of a user's small text file."""
    with open_text(path) as stream:
        text = stream.read(MAX_TEXT_CHARACTERS + 1)
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(
            f"{path} has over {MAX_TEXT_CHARACTERS:,} characters. Is it the right file?"
        )
    return text


def check_writable(path: PathLike, *, overwrite: bool) -> None:
    """Raise now what `write_file` would raise after a long job."""
    target = expanded(path)
    if target.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if target.exists() and not overwrite:
        raise InputError(f"{path} already exists. Choose another name, or pass --force.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {target.parent}.")


def write_file(path: PathLike, content: str | bytes, *, overwrite: bool = False) -> None:
    """Write a file atomically: a reader sees the old content or the new, never a part."""
    check_writable(path, overwrite=overwrite)
    target = expanded(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise FourplyError(f"Cannot write {path}: {_cause(error)}.") from None
    finally:
        draft.unlink(missing_ok=True)


def expanded(path: PathLike) -> Path:
    try:
        return Path(path).expanduser()
    except TypeError:
        raise InputError(f"Expected the path of a file, not {path!r}.") from None
    except RuntimeError:  # "~draft.toml" names a file, not a home folder
        return Path(path)


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
