"""Folders named after their content, and putting a site in place."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path

from fourply.site.downloads import Files
from fourply.site.page import INDEX, is_site_page
from fourply.support.errors import InputError
from fourply.support.files import write_file

_DIGITS = 12
_NAMED = re.compile(rf"([a-z]+)-[0-9a-f]{{{_DIGITS}}}")


def folder_name(label: str, files: Files) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name} {len(content)} ".encode() + content)
    return f"{label}-{digest.hexdigest()[:_DIGITS]}"


def check_place(root: Path, *, force: bool) -> None:
    if root.exists() and not root.is_dir():
        raise InputError(f"{root} is a file. Name a folder for the site.")
    if not (index := root / INDEX).exists():
        return
    if not (index.is_file() and is_site_page(index.read_bytes())):
        raise InputError(
            f"{index} is not Fourply's page, so it stays. Name another folder, such as "
            f"{root / 'lab'}."
        )
    if not force:
        raise InputError(f"{root} already holds a site. Pass --force to replace it.")


def put_in_place(root: Path, folders: dict[str, Files], index: str) -> None:
    """A visitor gets the old site or the new: nothing leads to the new until its page is there."""
    for folder, files in folders.items():
        for name, content in files.items():
            path = root / folder / name
            if not (path.is_file() and path.read_bytes() == content):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, content, overwrite=True)
    (root / ".nojekyll").touch()  # GitHub Pages then serves the files as they are
    write_file(root / INDEX, index, overwrite=True)
    for old in root.iterdir():
        if old.name not in folders:
            _remove_if_ours(old)


def _remove_if_ours(folder: Path) -> None:
    """Its name must still fit its content, which proves that nobody has put work in it."""
    if folder.is_symlink() or not folder.is_dir() or not (match := _NAMED.fullmatch(folder.name)):
        return
    inside = sorted(folder.rglob("*"), reverse=True)
    files = {p.relative_to(folder).as_posix(): p.read_bytes() for p in inside if p.is_file()}
    if folder_name(match[1], files) == folder.name:
        for path in (*inside, folder):
            (path.rmdir if path.is_dir() else path.unlink)()
