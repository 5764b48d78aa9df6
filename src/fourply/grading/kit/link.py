"""The address of the class's site. The kit keeps it, so that writing the kit again does too."""

from __future__ import annotations

import re
from pathlib import Path

from fourply.support.errors import InputError
from fourply.support.files import read_text

LINK_FILE = "link.txt"
_ADDRESS = re.compile(r"(?i)https?://[^\s<>/?#]+[^\s<>]*")


def checked_link(link: str, place: object = "--link") -> str:
    if not (_ADDRESS.fullmatch(address := link.strip()) and address.isprintable()):
        raise InputError(
            f"{place} must give one web address with no spaces, such as "
            f"https://example.edu/fourply/, not {address[:200]!r}."
        )
    return address


def link_in(folder: Path) -> str | None:
    if not (path := folder / LINK_FILE).exists():
        return None
    text = re.sub(r"(?m)^\s*#.*", "", read_text(path))
    return checked_link(text, path) if text.strip() else None


def link_text(link: str) -> str:
    return (
        f"# Fourply link, version 1. Without this file, the handouts give install steps.\n{link}\n"
    )
