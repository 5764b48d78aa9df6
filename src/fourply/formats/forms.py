"""What every reader takes and gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, ParamSpec

from fourply.game.board import Board
from fourply.game.geometry import Geometry, geometry_of
from fourply.support.errors import InputError, suggestion

Arguments = ParamSpec("Arguments")

FIRSTS = ("red", "yellow", "x", "o", "1", "2")


class Form(StrEnum):
    """A way of writing a position. docs/formats.md shows each."""

    MOVES = "moves"
    TEST_SET = "test-set"
    TABLE = "table"
    JSON = "json"
    DIAGRAM = "diagram"
    COURSE = "course"
    KAGGLE = "kaggle"
    KAGGLE_REPLAY = "kaggle-replay"
    KAGGLE_1K = "kaggle-1k"
    PETTINGZOO = "pettingzoo"
    OPENSPIEL = "openspiel"
    OPENSPIEL_EGOCENTRIC = "openspiel-egocentric"
    OPENSPIEL_HISTORY = "openspiel-history"
    UCI = "uci"

    @classmethod
    def _missing_(cls, value: object) -> Form:
        name, names = str(value).strip().lower().replace("_", "-"), [form.value for form in cls]
        name = {"csv": "table", "tsv": "table", "jsonl": "json"}.get(name, name)
        if name in names:
            return cls(name)
        raise InputError(
            f"There is no form {value!r:.40}.{suggestion(name[:40], names)} "
            f"The forms are {', '.join(names)}."
        )


@dataclass(frozen=True)
class Hints:
    """What the text may not say for itself. A size in the text overrides the one here."""

    width: int = 7
    height: int = 6
    connect: int = 4
    form: Form | None = None
    zero_based: bool = False
    first: str | None = None
    field: str | None = None  # the table's column or the record's key that holds the position

    @classmethod
    def checked(
        cls,
        width: int = 7,
        height: int = 6,
        connect: int = 4,
        form: str | None = None,
        zero_based: bool = False,
        first: str | None = None,
        field: str | None = None,
    ) -> Hints:
        rules = geometry_of(width, height, connect)
        first = None if first is None else str(first).lower()
        if first is not None and first not in FIRSTS:
            raise InputError(f"The first player is one of {', '.join(FIRSTS)}, not {first!r:.40}.")
        known = None if form is None else Form(form)
        field = None if field is None else str(field)
        return cls(rules.width, rules.height, rules.connect, known, zero_based, first, field)

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.width, self.height, self.connect)


class Reading(NamedTuple):
    """A position, and what reading it showed."""

    board: Board
    form: Form
    ordered: bool  # whether `board.moves` is the order played, not just an order that is legal
    notes: tuple[str, ...] = ()  # what was assumed or passed over, as sentences for the user
    forfeit: str | None = None  # INVALID, ERROR or TIMEOUT, if the side to move lost a replay so

    def noting(self, *notes: str) -> Reading:
        return self._replace(notes=(*self.notes, *notes))


Found = tuple[int, Reading | InputError]  # with the number of the line where it starts


def attempt(
    read: Callable[Arguments, Reading], *arguments: Arguments.args, **options: Arguments.kwargs
) -> Reading | InputError:
    """The reading or its error, so that one bad line does not end a file."""
    try:
        return read(*arguments, **options)
    except InputError as error:
        return error


def quoted(text: object) -> str:
    """A user's text, cut to a length that suits a message."""
    shown = text if isinstance(text, str) else repr(text)
    return repr(shown if len(shown) <= 30 else f"{shown[:30]}...")
