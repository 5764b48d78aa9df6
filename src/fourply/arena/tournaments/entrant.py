"""One entry of a tournament, and trying it before the first game."""

from __future__ import annotations

import hashlib
from dataclasses import astuple, dataclass

from fourply.arena.play import load_error
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec


@dataclass(frozen=True)
class Entrant:
    name: str
    spec: PlayerSpec | None
    error: str = ""  # why there is no spec

    @property
    def digest(self) -> str:
        """Changes whenever the way it plays might."""
        spec = self.spec
        content = ascii(spec and (spec.kind, astuple(spec.limits), spec.source, *spec.bundle.files))
        return hashlib.sha256(content.encode()).hexdigest()

    @property
    def is_built_in(self) -> bool:
        return self.spec is not None and not self.spec.filename


def entry_error(limits: MoveLimits, entry: Entrant) -> str:
    """A task that loads an entry, and returns what is wrong with it, if anything."""
    error = load_error(limits, entry.spec) if entry.spec else ""
    return f"It did not load. {error}" if error else entry.error
