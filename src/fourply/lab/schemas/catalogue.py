"""What the lab offers."""

from __future__ import annotations

from typing import Literal

from fourply.lab.schemas.common import Answer, Number, Weights

Group = Literal["stones", "runs", "lines", "threats", "turn", "own"]


class Feature(Answer):
    name: str
    description: str
    group: Group
    pictures: list[list[list[str]]]
    """Each is rows of symbols, top first: those of a pattern, `*` the empty cell counted, `.` any
    cell, `=` the floor or a stone, or a number for what a stone there counts."""
    notes: list[str]
    """Captions, such as `vertical only`."""


class Preset(Answer):
    id: str
    """`basic`, `cells`, `strong`, or `file-N` for a weights file named at start-up."""
    name: str
    heuristic: Weights


class Opponent(Answer):
    id: str
    """`random`, `level-N`, `perfect`, `weights` (those in the request), a preset, `file-N`, or
    `file-N-search` for a Python file's own search."""
    name: str
    kind: Literal["random", "level", "perfect", "weights", "preset", "file"]
    description: str


class LabLimits(Answer):
    body_bytes: int
    side: int
    """Of a board."""
    depth: int
    python_depth: int
    """On boards that the engine is not compiled for."""
    tree_nodes: int
    """Of the full minimax tree, whichever search is asked for."""
    own_features: int
    patterns: int
    """In one feature."""
    seconds: int
    """For an answer, or for each line of a stream."""
    bookless_seconds: int
    """For the solver on one position, on any board but 7x6."""
    trial_depth: int
    trial_pairs: int
    trial_seconds: int
    requests: int
    """At once."""


class TreePart(Answer):
    weights: dict[str, Number]
    """These value the leaves."""
    leaf_points: Number
    points: Number
    """For passing the values up."""


class TuningPart(Answer):
    """The goal is met in the trial with this opponent, depth, pairs and seed."""

    detectors: list[str]
    """Those that may have a weight, besides the student's own patterns."""
    opponent: str
    depth: int
    pairs: int
    seed: int
    goal: Number
    """A percentage of the points, with a draw as half a win."""
    zero_at: Number
    """The percentage at which the part's points begin."""
    points: Number


class LogPart(Answer):
    weight_sets: int
    """How many different sets of weights the log must show."""
    games: int
    """In how many games the student's weights must have played."""
    points: Number


class PatternPart(Answer):
    points: Number


class WrittenQuestion(Answer):
    id: str
    text: str
    points: Number


class Worksheet(Answer):
    """The no-code assignment's settings, which are all public."""

    title: str
    edition: str
    points: Number
    tree: TreePart
    tuning: TuningPart
    log: LogPart
    pattern: PatternPart
    questions: list[WrittenQuestion]


class CodeFile(Answer):
    id: str
    name: str


class CodeSettings(Answer):
    """The programming assignment."""

    name: str
    """What the student's file is to be called."""
    source: str
    """The starter file."""
    flags: list[str]
    """Those of `fourply check` that /api/check applies."""
    files: list[CodeFile]
    """The Python files that were named at start-up."""


class Catalogue(Answer):
    """GET /api/catalogue. It never waits for the compiler."""

    version: str
    features: list[Feature]
    presets: list[Preset]
    players: list[Opponent]
    limits: LabLimits
    code: CodeSettings
    worksheet: Worksheet | None
    """Only in a lab that was started with one."""


class Status(Answer):
    """GET /api/status. Until `ready`, the routes that need the engine or the solver wait."""

    ready: bool
    message: str
    """What to tell someone who is waiting, or nothing."""
