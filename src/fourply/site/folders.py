"""Folders named after their content, and putting a site in place."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path

from fourply.grading.classroom.seeds import SEED_FILE
from fourply.site.downloads import Files
from fourply.site.page import INDEX, is_site_page
from fourply.support.errors import InputError
from fourply.support.files import write_file

_DIGITS = 12
_NAMED = re.compile(rf"([a-z]+)-[0-9a-f]{{{_DIGITS}}}")
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")  # left by looking at a folder


def check_place(root: Path, *, force: bool) -> None:
    if file := next((p for p in (root, *root.parents) if p.is_file()), None):
        raise InputError(f"{file} is a file. Name a folder for the site.")
    if seed := next(iter([*root.glob(SEED_FILE), *root.glob(f"*/{SEED_FILE}")]), None):
        raise InputError(
            f"{seed} must stay private, and all of {root} would be published. Name a new folder "
            "for the site."
        )
    if not (index := root / INDEX).exists():
        return
    if not (index.is_file() and is_site_page(index.read_bytes())):
        raise InputError(
            f"{index} is not Fourply's page, so it stays. Name another folder, such as "
            f"{root / 'lab'}."
        )
    if not force:
        raise InputError(f"{root} already holds a site. Pass --force to replace it.")


class Folders:
    """All of a site but its page. New content gets a new name, so no cache can hold it stale."""

    def __init__(self) -> None:
        self._files: dict[str, Files] = {}

    def add(self, label: str, files: Files) -> str:
        """Returns the folder's name."""
        name = _folder_name(label, files)
        self._files[name] = files
        return name

    def write(self, root: Path, page: str) -> list[Path]:
        """A visitor gets the old site or the new: nothing leads to the new but its page."""
        contents = {
            root / folder / name: content
            for folder, files in self._files.items()
            for name, content in files.items()
        }
        contents[root / ".nojekyll"] = b""  # GitHub Pages then serves the files as they are
        contents[root / INDEX] = page.encode()
        for path, content in contents.items():
            if not (path.is_file() and path.read_bytes() == content):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, content, overwrite=True)
        for old in sorted(root.iterdir()):
            if old.name not in self._files:
                _remove_if_ours(old)
        return sorted(contents)


def _folder_name(label: str, files: Files) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name} {len(content)} ".encode() + content)
    return f"{label}-{digest.hexdigest()[:_DIGITS]}"


def _remove_if_ours(folder: Path) -> None:
    """Its name must still fit its content, which proves that nobody has put work in it."""
    if folder.is_symlink() or not folder.is_dir() or not (match := _NAMED.fullmatch(folder.name)):
        return
    inside = sorted(folder.rglob("*"), reverse=True)
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in inside
        if path.is_file() and path.name not in _LITTER
    }
    if _folder_name(match[1], files) == folder.name and not any(map(Path.is_symlink, inside)):
        for path in (*inside, folder):
            (path.rmdir if path.is_dir() else path.unlink)()
