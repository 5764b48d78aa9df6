"""The saved workspace. The page gives each part its shape, and the service only keeps them."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from fourply.lab.schemas.common import Answer, Name, Question

Key = Annotated[str, Field(max_length=2000)]
Time = Annotated[int, Field(ge=0, lt=2**53)]


class Record(Question):
    """One version of one part of the work."""

    time: Time
    tab: Name
    seen: dict[Name, Time]
    """For each tab, the time of the latest version of this part that the writer knew of."""
    value: JsonValue
    deleted: bool

    @model_validator(mode="after")
    def _has_seen_itself(self) -> Self:
        if not self.follows(self):
            raise ValueError("`seen` must hold the record's own tab and time")
        return self

    def follows(self, earlier: Record) -> bool:
        return self.seen.get(earlier.tab, -1) >= earlier.time


class WorkspaceQuestion(Question):
    name: Name | None = None
    """From an earlier answer. Records that are meant for another workspace are not saved."""
    revision: Name | None = None
    """From the last answer."""
    records: dict[Key, Record] = Field(default_factory=dict)


class Workspace(Answer):
    name: str | None = None
    """Null if this lab keeps no file, and the browser's copy is the only one."""
    revision: str | None = None
    records: dict[str, Record] | None = None
    """All of them, or null if they are just those of your `revision` and those that you sent."""
    problem: str | None = None
    """Why the file could not be read or written."""
    set_aside: str | None = None
    """Says where an unreadable file was moved to. It is given once."""
