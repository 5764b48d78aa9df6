"""Features as data that the page can draw."""

from __future__ import annotations

from dataclasses import replace

from fourply.game.geometry import STANDARD
from fourply.heuristics import features as kinds
from fourply.lab.schemas.catalogue import Feature, Group
from fourply.render.feature_pictures import distinct_patterns, feature_picture

_GROUPS: dict[type, Group] = {
    kinds.CellTable: "stones",
    kinds.Patterns: "runs",
    kinds.WinnableLines: "lines",
    kinds.LinesWithin: "lines",
    kinds.ThreatCells: "threats",
    kinds.Turn: "turn",
}


def described(name: str, feature: kinds.Feature, group: Group | None = None) -> Feature:
    pictures, notes = [], []
    for part in _one_pattern_each(feature):
        lines = feature_picture(part)
        notes = [line for line in lines if line != line.upper()]  # symbols have no lower case
        if rows := [line.split() for line in lines if line not in notes]:
            pictures.append(rows)
    counted = feature.feature if isinstance(feature, kinds.OneSide) else feature
    return Feature(
        name=name,
        description=feature.description,
        group=group or _GROUPS[type(counted)],
        pictures=pictures,
        notes=notes,
    )


def _one_pattern_each(feature: kinds.Feature) -> list[kinds.Feature]:
    match feature:
        case kinds.OneSide():
            return [replace(feature, feature=part) for part in _one_pattern_each(feature.feature)]
        case kinds.WinnableLines():
            return _one_pattern_each(feature.as_patterns(STANDARD.connect))
        case kinds.Patterns():
            return [replace(feature, patterns=(pattern,)) for pattern in distinct_patterns(feature)]
    return [feature]
