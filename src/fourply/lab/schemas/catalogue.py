"""What the lab offers."""

from __future__ import annotations

from typing import Literal

from fourply.lab.schemas.common import Answer, Weights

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
    """`random`, `level-N`, `perfect`, `weights` (those in the request), a preset or `file-N`."""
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


class Catalogue(Answer):
    """GET /api/catalogue. It never waits for the compiler."""

    version: str
    features: list[Feature]
    presets: list[Preset]
    players: list[Opponent]
    limits: LabLimits


class Status(Answer):
    """GET /api/status. Until `ready`, the routes that need the engine or the solver wait."""

    ready: bool
    message: str
    """What to tell someone who is waiting, or nothing."""
