"""The files in a folder or a zip. Nothing is unpacked to disk, so no path in a zip is followed."""

from __future__ import annotations

import io
import logging
import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from fourply.support.errors import InputError
from fourply.support.files import open_bytes
from fourply.support.text import encodable

_log = logging.getLogger(__name__)

MEGABYTE = 10**6

_JUNK = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_JUNK |= {"venv", "site-packages", "node_modules"}
_DOCUMENT = re.compile(r"(?i).*\.(pdf|docx?|pptx?|odt|pages|rtf|mp4|mov|mkv|webm|exe|pyc|rar|7z)")
_DEEPEST_ZIP = 2
_ROOTED = re.compile(r"^([A-Za-z]:)?/")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # bits of a zip entry's flags
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
_ZIP_AGAIN = "Make a plain zip, with no password, or hand in the Python file by itself."


class UploadError(InputError):
    """One student's files cannot be used. The message is for that student."""


@dataclass(frozen=True)
class Upload:
    parts: tuple[str, ...]  # its path, which begins with ".." if it was absolute
    size: int  # unpacked
    open: Callable[[], IO[bytes]]  # may raise UploadError

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_document(self) -> bool:
        """A report, a video or the like, which is never read."""
        return bool(_DOCUMENT.fullmatch(self.name))

    def read(self) -> bytes:
        """At most `size` bytes, whatever a zip really holds."""
        try:
            with self.open() as stream:
                return stream.read(self.size)
        except UploadError:
            raise
        except _DAMAGE as error:
            cause = getattr(error, "strerror", None) or "it is damaged"
            raise UploadError(f"Cannot read {self.name}: {cause}. Hand it in again.") from None


@contextmanager
def open_uploads(
    path: Path, skip: Callable[[Path], bool] = lambda _: False, *, trust_top: bool = True
) -> Iterator[list[Upload]]:
    """What a folder or a zip holds, or else the one file. `skip` picks folders to leave out.

    A link at the top of a class's folder is the instructor's, and is followed. A student's is not,
    since it may lead to another's work.
    """
    if path.is_dir():
        yield _without_junk(_in_folder(path, (), skip, follow=trust_top))
        return
    with open_bytes(path) as stream:
        if path.suffix.lower() in (".py", ".ipynb", ".json"):
            yield [_file(path, (_plain(path.name),), follow=True)]
            return
        try:
            archive = ZipFile(stream)
        except _DAMAGE:
            raise InputError(
                f"{path} is not a folder, a Python file or a whole zip. If it should be a zip, "
                "download it again."
            ) from None
        yield _without_junk(_in_zip(archive))


def unpacked(uploads: Sequence[Upload], megabytes: int) -> list[Upload]:
    """One student's files, with what their zips hold in place of the zips."""
    return list(_Unpacker(megabytes).files(uploads))


class _Unpacker:
    """Opens one student's zips, within one allowance for all of them."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes, self._used = megabytes, 0

    def files(self, uploads: Sequence[Upload], depth: int = 0) -> Iterator[Upload]:
        self._used += sum(upload.size for upload in uploads if not upload.is_document)
        if self._used > self._megabytes * MEGABYTE:
            raise UploadError(
                f"The submission unpacks to more than the limit of {self._megabytes:,} MB. "
                "Hand in only your code and the data that it needs."
            )
        for upload in uploads:
            if ".." in upload.parts:
                raise UploadError(
                    f"The zip has a path that leaves its folder: {upload.path}. Zip the files "
                    "from inside their folder, or hand in the Python file by itself."
                )
            if upload.name.lower().endswith(".zip") and depth < _DEEPEST_ZIP:
                yield from self.files(_unzipped(upload), depth + 1)
            elif upload.name:
                yield upload


def _unzipped(upload: Upload) -> list[Upload]:
    """What a student's own zip holds."""
    content = upload.read()
    try:
        return _without_junk(_in_zip(ZipFile(io.BytesIO(content))))
    except _DAMAGE:
        raise UploadError(f"{upload.name} is damaged, or is not a zip. {_ZIP_AGAIN}") from None


def _is_junk(name: str) -> bool:
    return name.lower() in _JUNK or (name.startswith(".") and name != "..")


def _without_junk(uploads: Iterator[Upload]) -> list[Upload]:
    kept = (upload for upload in uploads if not any(map(_is_junk, upload.parts)))
    return sorted(kept, key=lambda upload: upload.parts)


def _in_folder(
    folder: Path, parts: tuple[str, ...], skip: Callable[[Path], bool], *, follow: bool = False
) -> Iterator[Upload]:
    """An empty folder gives an upload with no name, so that its student is not overlooked."""
    try:
        paths = [path for path in folder.iterdir() if not _is_junk(path.name)]
    except OSError as error:
        if not parts:
            raise
        _log.warning("Cannot open %s: %s.", folder, error.strerror)
        paths = []
    if parts and not paths:
        yield Upload((*parts, ""), 0, io.BytesIO)
    for path in paths:
        inner = (*parts, _plain(path.name))
        if not (os.path.isdir(path) and (follow or not path.is_symlink())):  # noqa: PTH112
            yield _file(path, inner, follow=follow)
        elif not skip(path):
            yield from _in_folder(path, inner, skip)


def _file(path: Path, parts: tuple[str, ...], *, follow: bool) -> Upload:
    with suppress(OSError):
        status = path.stat(follow_symlinks=follow)
        if stat.S_ISREG(status.st_mode):
            return Upload(parts, status.st_size, lambda: path.open("rb"))
    return _link(parts)


def _in_zip(archive: ZipFile) -> Iterator[Upload]:
    for entry in archive.infolist():
        path = _name_in_zip(entry).replace("\\", "/")
        steps = _ROOTED.sub("../", path).split("/")
        parts = tuple(step for step in steps if step not in ("", "."))
        if not parts:
            continue
        if path.endswith("/"):
            yield Upload((*parts, ""), 0, io.BytesIO)
        elif stat.S_ISLNK(entry.external_attr >> 16):
            yield _link(parts)
        # Python unpacks a piece of any other method whole, however large it turns out.
        elif entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            message = f"{parts[-1]} has a password or an unusual compression. {_ZIP_AGAIN}"
            yield Upload(parts, entry.file_size, _refusal(message))
        else:
            yield Upload(parts, entry.file_size, partial(archive.open, entry))


def _name_in_zip(entry: ZipInfo) -> str:
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return _plain(entry.filename.encode("cp437").decode())
    return _plain(entry.filename)


def _plain(name: str) -> str:
    """One spelling of each accent, and no bytes that are not text."""
    return unicodedata.normalize("NFC", encodable(name))


def _link(parts: tuple[str, ...]) -> Upload:
    return Upload(
        parts, 0, _refusal(f"{parts[-1]} is a link, not a file. Hand in the file itself.")
    )


def _refusal(message: str) -> Callable[[], IO[bytes]]:
    def refuse() -> IO[bytes]:
        raise UploadError(message)

    return refuse
