"""The private seed, which picks the hidden cases. It is kept apart from all that students see."""

from __future__ import annotations

import re
import secrets
from pathlib import Path

from fourply.players.neighbours import SEED_FILE as SEED_FILE
from fourply.support.errors import InputError
from fourply.support.files import read_text

_CONTENT = re.compile(r"\s*(-?[0-9]{1,100})\s*")


def new_seed() -> int:
    return secrets.randbits(63)


def seed_in(folder: Path) -> int | None:
    """The seed that a folder keeps, if it keeps one."""
    if not (path := folder / SEED_FILE).exists():
        return None
    found = _CONTENT.fullmatch(re.sub(r"#.*", "", read_text(path)))
    if not found:
        raise InputError(f"{path} must hold one whole number. Fix it, or delete it for a new one.")
    return int(found[1])


def seed_text(seed: int) -> str:
    return f"# Fourply seed, version 1. It picks the hidden cases: keep it from students.\n{seed}\n"
