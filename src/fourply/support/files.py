"""Reading text however it was saved, and writing files without ever leaving half of one."""

from __future__ import annotations

import io
import logging
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from fourply.support.decoding import CODEC
from fourply.support.errors import FourplyError, InputError

PathLike = str | os.PathLike[str]

MAX_TEXT_CHARACTERS = 4_000_000
WINDOWS = os.name == "nt"
_OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")

_log = logging.getLogger(__name__)


def decode_stream(stream: io.BufferedReader) -> TextIO:
    """Text with plain newlines, whatever the stream's encoding and line ends."""
    return io.TextIOWrapper(stream, CODEC)


def decode_bytes(content: bytes) -> str:
    """A file's text, however its editor saved it, to one character beyond the limit."""
    return decode_stream(io.BufferedReader(io.BytesIO(content))).read(MAX_TEXT_CHARACTERS + 1)


def open_bytes(path: PathLike) -> io.BufferedReader:
    file = expanded(path)
    try:
        return file.open("rb")
    except (OSError, ValueError) as error:
        advice = _if_locked(error) or " Check the path."
        raise InputError(f"Cannot read {path}: {_cause(error)}.{advice}") from None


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
    """Raise now what `write_file` would raise after a long job, by trying it."""
    if target := _target(path, overwrite):
        with Draft(path, target) as draft:
            draft.write(b"\0")


def write_file(path: PathLike, content: str | bytes, *, overwrite: bool = False) -> None:
    with open_output(path, overwrite=overwrite) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def open_output(path: PathLike, *, overwrite: bool) -> Iterator[BinaryIO]:
    """The one way to write a file: a reader sees the old content or the new, never a part."""
    if (target := _target(path, overwrite)) is None:
        with expanded(path).open("ab") as stream:
            yield stream
        return
    with Draft(path, target) as draft:
        yield draft
        draft.publish(overwrite)


class Draft(io.FileIO):
    """A hidden file that takes the target's name once whole. A write is all there, or absent."""

    worth_keeping = False  # if so, a draft that is never finished becomes TARGET.partial

    def __init__(self, path: PathLike, target: Path) -> None:
        self._shown, self.target = path, target
        self._file = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
        self._has_name = False
        with _writing(path):
            super().__init__(self._file, "x")
        with suppress(OSError):  # there is no target yet, or its disk has no permissions
            shutil.copymode(target, self._file)

    def write(self, data: Any) -> int:
        done = 0
        try:
            while done < len(data):
                done += super().write(data[done:])
        except OSError as error:
            if done:
                self.truncate(self.seek(-done, os.SEEK_CUR))
            raise FourplyError(f"Cannot write {self._shown}: {_cause(error)}.") from None
        return done

    def publish(self, overwrite: bool) -> None:
        with _writing(self._shown):
            os.fsync(self.fileno())
            self.close()
        try:
            (os.replace if overwrite else _rename_if_free)(self._file, self.target)
        except OSError as error:
            kept = self._keep_as(self.target)
            raise FourplyError(f"{_refusal(self._shown, error)} The result is in {kept}.") from None
        self._has_name = True

    def __exit__(self, *_: object) -> None:
        self.close()
        if self.worth_keeping and not self._has_name:
            _log.warning("The rows so far are in %s.", self._keep_as(f"{self.target}.partial"))
        if not self._has_name:
            self._file.unlink(missing_ok=True)

    def _keep_as(self, name: PathLike) -> Path:
        """Take that name, or one like it that is free. Failing both, stay as the draft."""
        self._has_name, wanted = True, Path(name)
        with suppress(OSError):
            for number in count(1):
                free = wanted.with_stem(f"{wanted.stem}.{number}") if number > 1 else wanted
                with suppress(FileExistsError):
                    _rename_if_free(self._file, free)
                    return free
        return self._file


def _target(path: PathLike, overwrite: bool) -> Path | None:
    """The file to replace, beyond any links. None for a device or a pipe, which has no draft."""
    file = expanded(path)
    with _writing(path), suppress(FileNotFoundError):
        mode = file.stat().st_mode
        if stat.S_ISDIR(mode):
            raise InputError(f"{path} is a folder. Name a file.")
        if not stat.S_ISREG(mode) or str(file).startswith(_OPEN_STREAMS):
            return None
        if not overwrite:
            raise FileExistsError
        if WINDOWS:  # which cannot replace a file that another program has open
            file.open("r+b").close()
    if not file.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {file.parent}.")
    return file.resolve()


def _rename_if_free(file: Path, name: Path) -> None:
    try:
        os.link(file, name)  # unlike a rename, this fails if the name is taken
    except OSError:
        if os.path.lexists(name):
            raise FileExistsError from None
        file.rename(name)  # some disks have no links
    file.unlink(missing_ok=True)


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(_refusal(path, error)) from None


def _refusal(path: PathLike, error: Exception) -> str:
    if isinstance(error, FileExistsError):
        return f"{path} already exists. Choose another name, or pass --force."
    return f"Cannot write {path}: {_cause(error)}.{_if_locked(error)}"


def _if_locked(error: Exception) -> str:
    is_locked = WINDOWS and isinstance(error, PermissionError)
    return " If it is open in Excel or another program, close it there." if is_locked else ""


def expanded(path: PathLike) -> Path:
    try:
        return Path(path).expanduser()
    except TypeError:
        raise InputError(f"Expected the path of a file, not {path!r}.") from None
    except RuntimeError:  # "~draft.toml" names a file, not a home folder
        return Path(path)


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
