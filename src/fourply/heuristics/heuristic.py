"""A weighted sum of feature detectors."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from fourply.game.board import Board, require_board
from fourply.game.geometry import STANDARD, Cell, Geometry
from fourply.game.player import PLAYERS, Player
from fourply.heuristics.catalogue import CATALOGUE
from fourply.heuristics.decimals import as_written, scaled, unscaled
from fourply.heuristics.definitions import (
    WeightsError,
    by_canonical_name,
    checked_weight,
    definition_of,
    pattern_feature,
)
from fourply.heuristics.features import Feature, terms_of
from fourply.heuristics.planes import FIRST_THREAT_PLANE, planes_of
from fourply.heuristics.terms import Weighted, cells_of, count_of
from fourply.heuristics.values import WIN, final_value
from fourply.heuristics.weights_file import format_weights, parse_weights
from fourply.support.classroom import refuse_in_class
from fourply.support.errors import suggestion
from fourply.support.files import PathLike, read_text

PRESETS = ("basic", "cells", "strong")
DEFAULT_PRESET = "strong"


@dataclass(frozen=True)
class Contribution:
    """What one detector sees on a board, and how much that adds to the value."""

    feature: str
    own: int
    opposing: int
    frequency: int
    weight: int | float
    product: int | float
    cells: tuple[Cell, ...]
    opposing_cells: tuple[Cell, ...]


class WeightedTerms(NamedTuple):
    """A heuristic reduced to one board size, without the features that weigh nothing."""

    features: Weighted
    needs_threats: bool
    scale: int | None  # of decimal weights: see decimals.py


class Heuristic:
    """An `eval_fn` that adds up weight × frequency over feature detectors.

    >>> h = Heuristic({"middle-column": 3, "gap": 1}, features={"gap": {"patterns": ["X^X"]}})
    >>> h(Board("446"), "X", "O")
    1

    `features` defines patterns as a weights file's `[features]` table does. A definition takes
    the place of a shipped feature of the same name.
    """

    def __init__(
        self,
        weights: Mapping[str, float] = MappingProxyType({}),
        features: Mapping[str, Mapping[str, Any]] = MappingProxyType({}),
    ) -> None:
        self._own_features = {
            name: pattern_feature(name, definition)
            for name, definition in by_canonical_name(features, "The features").items()
        }
        known: dict[str, Feature] = {**CATALOGUE, **self._own_features}
        self._weights: dict[str, float] = {}
        for name, weight in by_canonical_name(weights, "The weights").items():
            if name not in known:
                raise WeightsError(
                    f"Unknown feature {name!r}.{suggestion(name, known)} "
                    "`fourply features` lists them all."
                )
            self._weights[name] = checked_weight(name, weight)
        for name in self._own_features:
            self._weights.setdefault(name, 0)
        self._features = {name: known[name] for name in self._weights}
        self._by_geometry: dict[Geometry, WeightedTerms] = {}
        self.terms(STANDARD)

    @classmethod
    def load(cls, source: PathLike) -> Heuristic:
        """A preset (`basic`, `cells` or `strong`), or the weights file at a path."""
        if source in PRESETS:
            refuse_in_class(f"The preset {source!r}")
            source = Path(__file__).with_name("presets") / f"{source}.toml"
        elif isinstance(source, str) and source.isalnum() and not os.path.lexists(source):
            raise WeightsError(
                f"{source!r} is neither a preset nor a file.{suggestion(source, PRESETS)} "
                f"The presets are {', '.join(PRESETS)}."
            )
        elif isinstance(source, str) and source.lower().endswith(".py"):
            raise WeightsError(
                f"{source} is Python, and weights are a preset or a TOML file. "
                "`fourply best` and `fourply tree` take an eval_fn with --eval."
            )
        try:
            return cls(*parse_weights(read_text(source)))
        except WeightsError as error:
            raise WeightsError(f"{source}: {error}") from None

    def to_toml(self) -> str:
        """The text of a weights file that loads as this heuristic."""
        return format_weights(self._weights, self.definitions)

    @property
    def weights(self) -> Mapping[str, float]:
        return MappingProxyType(self._weights)

    @property
    def features(self) -> Mapping[str, Feature]:
        """The detector for each name in `weights`."""
        return MappingProxyType(self._features)

    @property
    def definitions(self) -> dict[str, dict[str, Any]]:
        """Its own patterns, as the constructor's `features` takes them."""
        return {name: definition_of(feature) for name, feature in self._own_features.items()}

    def terms(self, geometry: Geometry) -> WeightedTerms:
        """What a search adds up on a board of this size."""
        if geometry not in self._by_geometry:
            self._by_geometry[geometry] = self._reduce_to(geometry)
        return self._by_geometry[geometry]

    def __call__(self, board: Board, max_player: str, player_up: str) -> float:
        Player(player_up)  # checked only: the board knows who is to move
        player = Player(max_player)
        if require_board(board).is_over:
            return final_value(board, player)
        features, needs_threats, scale = self.terms(board.geometry)
        x_planes, o_planes = planes_of(board, with_threats=needs_threats)
        for_x: float = 0
        for weight, parts in features:
            for_x += weight * (count_of(parts, x_planes, 0) - count_of(parts, o_planes, 1))
        if scale:
            for_x = unscaled(for_x, scale)
        return for_x if player is Player.X else 0 - for_x

    def explain(self, board: Board, max_player: str) -> tuple[Contribution, ...]:
        """Each feature's share of the value. The products add up to it unless the game is over."""
        geometry = require_board(board).geometry
        own = PLAYERS.index(Player(max_player))
        planes = planes_of(board)

        def seen_by(side: int, feature: Feature) -> tuple[int, tuple[Cell, ...]]:
            parts = terms_of(feature, geometry)
            cells = geometry.cells_in(cells_of(parts, planes[side], side))
            return count_of(parts, planes[side], side), cells

        contributions = []
        for name, feature in self._features.items():
            mine, my_cells = seen_by(own, feature)
            theirs, their_cells = seen_by(1 - own, feature)
            frequency, weight = mine - theirs, self._weights[name]
            product = type(weight)(as_written(weight) * frequency)
            contributions.append(
                Contribution(name, mine, theirs, frequency, weight, product, my_cells, their_cells)
            )
        return tuple(contributions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Heuristic):
            return NotImplemented
        return self._weights == other._weights and self._own_features == other._own_features

    def __hash__(self) -> int:
        return hash(frozenset(self._weights.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._weights, self.definitions)

    def __repr__(self) -> str:
        features = f", features={self.definitions!r}" if self._own_features else ""
        return f"Heuristic({self._weights!r}{features})"

    def _reduce_to(self, geometry: Geometry) -> WeightedTerms:
        features = tuple(
            (weight, terms_of(self._features[name], geometry))
            for name, weight in self._weights.items()
            if weight
        )
        reach = sum(
            min(abs(weight), WIN) * term.largest_count
            for weight, parts in features
            for term in parts
        )
        if reach >= WIN / 2:
            raise WeightsError(
                f"These weights are too large: on a {geometry} board their sum could reach "
                f"{WIN // 2:.0e} and pass for a win. Divide them all by the same number."
            )
        segments = (s for _, parts in features for term in parts for s in term.segments)
        needs_threats = any(max(segment.planes) >= FIRST_THREAT_PLANE for segment in segments)
        features, scale = scaled(features)
        return WeightedTerms(features, needs_threats, scale)


def parse_heuristic(text: str) -> Heuristic:
    return Heuristic(*parse_weights(text))
