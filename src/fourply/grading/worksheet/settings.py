"""What a worksheet asks, and what each part is worth. Students may read all of it."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fourply.grading.settings import Settings, merged
from fourply.heuristics.catalogue import CATALOGUE
from fourply.heuristics.definitions import by_canonical_name
from fourply.heuristics.heuristic import PRESETS, Heuristic
from fourply.players.levels import LEVELS
from fourply.render.page import asset
from fourply.support.errors import InputError
from fourply.support.files import PathLike, read_text
from fourply.support.user_toml import parse_toml, require_version

VERSION = 1
SETTINGS_FILE = "worksheet.toml"
KIT_PATH = f"no-code/{SETTINGS_FILE}"
DEFAULT_TEXT = asset(f"grading/worksheet/{SETTINGS_FILE}")
DEEPEST, MOST_PAIRS = 8, 200  # as in the lab's tests

_LINE = re.compile(r".+")
_OWN_SETTING = re.compile(
    r"(?mi)^[ \t]*(edition *=|\[*(tree|tuning|log|pattern|questions) *[.\]=])"
)
_ID = re.compile(r"[a-z][a-z0-9-]{0,39}")
OPPONENTS = ("random", *LEVELS, *PRESETS)
_FEWEST_TREE_WEIGHTS = 3  # fewer leave most moves tied


@dataclass(frozen=True)
class TreeSettings:
    weights: Mapping[str, float]
    leaf_points: float
    points: float


@dataclass(frozen=True)
class TuningSettings:
    detectors: tuple[str, ...]
    opponent: str
    depth: int
    pairs: int
    seed: int
    zero_at: float
    goal: float
    points: float


@dataclass(frozen=True)
class LogSettings:
    weight_sets: int
    games: int
    points: float


@dataclass(frozen=True)
class PatternSettings:
    points: float


@dataclass(frozen=True)
class WrittenQuestion:
    id: str
    text: str
    points: float


@dataclass(frozen=True)
class Worksheet:
    title: str
    edition: str
    tree: TreeSettings
    tuning: TuningSettings
    log: LogSettings
    pattern: PatternSettings
    questions: tuple[WrittenQuestion, ...]
    text: str  # as it was written

    @property
    def written_points(self) -> float:
        return round(sum(question.points for question in self.questions), 2)

    @property
    def points(self) -> float:
        parts = self.tree.points, self.tuning.points, self.log.points, self.pattern.points
        return round(self.tree.leaf_points + sum(parts) + self.written_points, 2)


def is_worksheet_text(text: str) -> bool:
    """Whether it has a setting that no rubric has."""
    return bool(_OWN_SETTING.search(text))


def load_worksheet(path: PathLike | None = None) -> Worksheet:
    """A settings file, or with no path the default one."""
    text = DEFAULT_TEXT if path is None else read_text(path)
    try:
        return parse_worksheet(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_worksheet(text: str) -> Worksheet:
    advice = "Write numbers like points = 12.5, with no % sign, and put text in double quotes."
    given = by_canonical_name(parse_toml(text, advice), "The worksheet")
    if not given:
        raise InputError(f"It has no settings. `fourply kit` writes a {SETTINGS_FILE} to edit.")
    require_version(given.get("version", VERSION), VERSION, "worksheet")
    defaults = tomllib.loads(DEFAULT_TEXT)
    # As pairs they are one setting, which a file replaces whole.
    defaults["tree"]["weights"] = tuple(defaults["tree"]["weights"].items())
    settings = _Settings(merged(defaults, given))
    return Worksheet(
        settings.line("title"),
        settings.line("edition"),
        settings.tree(),
        settings.tuning(),
        LogSettings(
            settings.count("log.weight-sets", 100),
            settings.count("log.games", 100, least=0),
            settings.number("log.points"),
        ),
        PatternSettings(settings.number("pattern.points")),
        tuple(settings.questions()),
        text,
    )


class _Settings(Settings):
    def line(self, name: str) -> str:
        return self.text(name, _LINE, "one line in double quotes")

    def tree(self) -> TreeSettings:
        given = self.values["tree.weights"]
        heuristic = Heuristic(dict(given) if isinstance(given, tuple) else given)
        weights = {name: weight for name, weight in heuristic.weights.items() if weight}
        if len(weights) < _FEWEST_TREE_WEIGHTS or any(w % 1 for w in weights.values()):
            raise self.wrong("tree.weights", f"{_FEWEST_TREE_WEIGHTS} or more whole numbers")
        whole = {name: int(weight) for name, weight in weights.items()}
        return TreeSettings(whole, self.number("tree.leaf-points"), self.number("tree.points"))

    def tuning(self) -> TuningSettings:
        names = self.values["tuning.detectors"]
        if not (isinstance(names, list) and names and all(isinstance(n, str) for n in names)):
            raise self.wrong("tuning.detectors", f'a list such as ["{next(iter(CATALOGUE))}"]')
        zero_at, goal = self.percentage("tuning.zero-at"), self.percentage("tuning.goal")
        if goal < zero_at:
            raise self.wrong("tuning.goal", f"at least zero-at, which is {zero_at:g}")
        opponents = re.compile("|".join(OPPONENTS))
        return TuningSettings(
            tuple(Heuristic(dict.fromkeys(names, 0)).weights),
            self.text("tuning.opponent", opponents, f"one of {', '.join(OPPONENTS)}"),
            self.count("tuning.depth", DEEPEST),
            self.count("tuning.pairs", MOST_PAIRS),
            self.count("tuning.seed", 2**53, least=0),
            zero_at,
            goal,
            self.number("tuning.points"),
        )

    def questions(self) -> Iterator[WrittenQuestion]:
        if not isinstance(tables := self.values["questions"], list):
            raise self.wrong("questions", "tables that each begin with [[questions]]")
        ids = set()
        for number, table in enumerate(tables, 1):
            at = f"question {number}."
            own = _Settings(merged(dict.fromkeys(("id", "text", "points"), ""), table, at))
            id = own.text(f"{at}id", _ID, 'a short name such as "lost-game"')
            if id in ids:
                raise own.wrong(f"{at}id", "a name that no other question has")
            ids.add(id)
            yield WrittenQuestion(id, own.line(f"{at}text"), own.number(f"{at}points"))
