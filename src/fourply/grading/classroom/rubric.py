"""What is measured in a submission, and what it is worth."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from fourply.analysis.labelled import standard_set
from fourply.grading.adapting.adapter import Adapter, adapted, read_adapter
from fourply.grading.conventions import CONVENTION_KEYS, Conventions
from fourply.grading.findings import Code, Part
from fourply.grading.settings import Settings, merged
from fourply.heuristics.definitions import by_canonical_name
from fourply.players.bundle import Bundle
from fourply.submissions.programs import Wanted
from fourply.support.errors import InputError, whole_number
from fourply.support.files import PathLike, expanded, read_text
from fourply.support.user_toml import parse_toml, require_version

VERSION = 1
RUBRIC_FILE = "rubric.toml"
DEFAULT_TEXT = files("fourply.grading.classroom").joinpath(RUBRIC_FILE).read_text("utf-8")

_FILENAME = re.compile(r"\w[\w.-]{0,80}\.py")
_VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")
_VISIBILITY = re.compile("|".join(_VISIBILITIES))
_DEEPEST, _MOST_PAIRS, _TOP_LEVEL = 8, 500, 10


@dataclass(frozen=True)
class Checked:
    """A part that starts with all its points, and loses a percentage for each finding."""

    points: float
    deductions: Mapping[Code, float]


@dataclass(frozen=True)
class Scale:
    """A part whose points rise evenly between two percentages."""

    points: float
    zero_at: float
    full_at: float

    def award(self, percentage: float) -> float:
        if percentage >= self.full_at:
            return self.points
        if percentage <= self.zero_at:
            return 0
        return self.points * (percentage - self.zero_at) / (self.full_at - self.zero_at)


@dataclass(frozen=True)
class StrengthSettings:
    """How strength is measured. A part that is worth nothing has no positions, or no levels."""

    depth: int
    seconds: float
    positions: int
    levels: tuple[int, ...]
    pairs: int


@dataclass(frozen=True)
class Rubric:
    title: str
    file: str
    max_unpacked_mb: int
    conventions: Conventions
    checked: Mapping[Part, Checked]
    strength: StrengthSettings
    accuracy: Scale
    games: Scale
    visibility: str  # on Gradescope
    text: str  # as it was written
    adapter: Adapter | None = None

    def playable(self, bundle: Bundle) -> Bundle:
        """The submission with `eval_fn` and `create_ab_minimax_player`, whatever its interface."""
        return adapted(bundle, self.adapter) if self.adapter else bundle

    @property
    def wanted(self) -> Wanted:
        if not self.adapter:
            return Wanted(self.file, self.max_unpacked_mb)
        settings = self.adapter.settings
        defines = (settings.evaluation.partition(".")[0],)
        return Wanted(self.file, self.max_unpacked_mb, defines, settings.course_files)

    @property
    def points(self) -> float:
        parts: list[Checked | Scale] = [*self.checked.values(), self.accuracy, self.games]
        return round(sum(part.points for part in parts), 2)


def load_rubric(path: PathLike | None = None) -> Rubric:
    """A rubric file, or with no path the default one."""
    text = DEFAULT_TEXT if path is None else read_text(path)
    try:
        return parse_rubric(text, expanded(path or "").parent)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_rubric(text: str, folder: Path = Path()) -> Rubric:
    """`folder` is where it is kept, with any adapter."""
    advice = "Write numbers like points = 12.5, with no % sign, and put text in double quotes."
    given = by_canonical_name(parse_toml(text, advice), "The rubric")
    if not given:
        raise InputError("It has no settings. `fourply kit` writes a rubric to start from.")
    require_version(given.get("version", VERSION), VERSION, "rubric")
    settings = _Settings(merged(tomllib.loads(DEFAULT_TEXT), given))
    accuracy, games = settings.scale("strength.accuracy"), settings.scale("strength.games")
    positions = settings.count("strength.accuracy.positions", len(standard_set()))
    levels = settings.levels("strength.games.levels")
    strength = StrengthSettings(
        settings.count("strength.depth", _DEEPEST),
        settings.number("strength.seconds", least=1),
        positions if accuracy.points else 0,
        levels if games.points else (),
        settings.count("strength.games.pairs", _MOST_PAIRS),
    )
    return Rubric(
        settings.text("title", re.compile(r".+"), "one line in double quotes"),
        settings.text("file", _FILENAME, 'a name such as "connect4.py", with no spaces or folders'),
        settings.count("max-unpacked-mb", 2000),
        Conventions(*(settings.switch(f"search.{key}") for key in CONVENTION_KEYS)),
        {part: settings.checked(part) for part in Part},
        strength,
        accuracy,
        games,
        settings.text("gradescope.visibility", _VISIBILITY, f"one of {', '.join(_VISIBILITIES)}"),
        text,
        settings.adapter(folder),
    )


class _Settings(Settings):
    def adapter(self, folder: Path) -> Adapter | None:
        if self.values["adapter"] == "":
            return None
        name = self.text("adapter", _FILENAME, 'the name of a file beside it, such as "adapter.py"')
        adapter = read_adapter(folder / name, name)
        if self.values["file"] in (name, *adapter.settings.course_files):
            raise self.wrong("file", "what students write, and no file of the adapter's")
        return adapter

    def levels(self, name: str) -> tuple[int, ...]:
        if not (isinstance(value := self.values[name], list) and value):
            raise self.wrong(name, "a list such as [1, 2, 3]")
        return tuple(sorted({whole_number(n, f"Each of {name}", 1, _TOP_LEVEL) for n in value}))

    def scale(self, table: str) -> Scale:
        low, high = self.percentage(f"{table}.zero-at"), self.percentage(f"{table}.full-at")
        if high < low:
            raise self.wrong(f"{table}.full-at", f"at least zero-at, which is {low:g}")
        return Scale(self.number(f"{table}.points"), low, high)

    def checked(self, part: Part) -> Checked:
        names = {code: f"{part}.deductions.{code}" for code in Code}
        costs = {code: self.percentage(name) for code, name in names.items() if name in self.values}
        return Checked(self.number(f"{part}.points"), costs)
