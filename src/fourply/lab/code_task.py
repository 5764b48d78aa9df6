"""The programming assignment, as far as a student may know it."""

from __future__ import annotations

from dataclasses import dataclass, field

from pydantic import ConfigDict, TypeAdapter, with_config

from fourply.grading.adapting.adapter import Adapter, adapted
from fourply.grading.conventions import Conventions
from fourply.players.bundle import Bundle
from fourply.players.wrapping import with_own_search, with_win_values
from fourply.render.page import asset


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True)
class CodeTask:
    file: str = "connect4.py"
    starter: str | None = None  # or else Fourply's own
    conventions: Conventions = field(default_factory=Conventions)
    adapter: Adapter | None = None

    @classmethod
    def from_json(cls, text: str) -> CodeTask:
        return TypeAdapter(cls).validate_json(text)

    def to_json(self) -> str:
        return TypeAdapter(CodeTask).dump_json(self).decode()

    @property
    def flags(self) -> list[str]:
        """Those that make `fourply check` judge a file in the same way."""
        return self.conventions.flags + (["--adapter", self.adapter.name] if self.adapter else [])

    def starter_text(self) -> str:
        if self.starter is not None:
            return self.starter
        if self.adapter:
            return ""  # the course has a starter of its own
        check = " ".join(["fourply", "check", self.file, *self.flags])
        # Jinja would fill in this one field too, but the site does not carry it.
        return asset("grading/kit/templates/starter.py.txt").replace("{{ check }}", check)

    def playable(self, bundle: Bundle, own_search_depth: int | None = None) -> Bundle:
        """The program as it plays in a class's tournament, by its own search if given a depth."""
        bundle = adapted(bundle, self.adapter) if self.adapter else bundle
        if own_search_depth:
            return with_own_search(bundle, own_search_depth)
        return with_win_values(bundle) if self.conventions.own_win_values else bundle
