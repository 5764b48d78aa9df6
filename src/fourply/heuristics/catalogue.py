"""The feature detectors that ship with Fourply. Users' files hold these names, so they stay."""

from __future__ import annotations

from collections import Counter
from functools import cache

from fourply.game.geometry import Cell, Geometry
from fourply.heuristics.features import (
    CellTable,
    Feature,
    Patterns,
    ThreatCells,
    Turn,
    WinnableLines,
)
from fourply.heuristics.planes import Plane


@cache
def _lines_through(geometry: Geometry) -> Counter[Cell]:
    return Counter(cell for line in geometry.lines for cell in line)


CATALOGUE: dict[str, Feature] = {
    # Where the stones are
    "middle-column": CellTable(
        "Stones in the middle column (the two middle ones on an even width).",
        lambda geometry, column, row: geometry.distance_from_middle(column) == 0,
    ),
    "lines-through-stone": CellTable(
        "For each stone, the number of winning lines through its cell.",
        lambda geometry, column, row: _lines_through(geometry)[column, row],
    ),
    # Runs
    "two-in-a-row-1-end": Patterns("Runs of exactly two with one open end.", ("#XX_",)),
    "two-in-a-row-2-ends": Patterns("Runs of exactly two with both ends open.", ("_XX_",)),
    "three-in-a-row-1-end": Patterns("Runs of exactly three with one open end.", ("#XXX_",)),
    "three-in-a-row-2-ends": Patterns("Runs of exactly three with both ends open.", ("_XXX_",)),
    "split-three": Patterns("Three stones in a line with a gap between them.", ("XX_X",)),
    # Lines still winnable
    "winnable-one": WinnableLines("Lines with one own stone and the rest empty.", 1),
    "winnable-two": WinnableLines("Lines with two own stones and the rest empty.", 2),
    "winnable-two-vertical": WinnableLines("The vertical winnable twos.", 2, ("vertical",)),
    "winnable-two-diagonal": WinnableLines("The diagonal winnable twos.", 2, ("diagonal",)),
    "winnable-one-own-rows": WinnableLines(
        "Winnable ones whose empty cells are all on own rows (odd for X, even for O).",
        1,
        empty_rows="own",
    ),
    "winnable-two-own-rows": WinnableLines(
        "Winnable twos whose empty cells are all on own rows.", 2, empty_rows="own"
    ),
    # Threats
    "threat": ThreatCells("Empty cells that would complete a line.", Plane.THREAT),
    "odd-threat": ThreatCells("Threats on odd rows.", Plane.THREAT, "odd"),
    "even-threat": ThreatCells("Threats on even rows.", Plane.THREAT, "even"),
    "playable-threat": ThreatCells("Threats that can be played now.", Plane.PLAYABLE_THREAT),
    "winning-move": ThreatCells("Playable threats of the side to move.", Plane.WINNING_MOVE),
    "stacked-threats": ThreatCells("Threats directly under another.", Plane.STACKED_THREAT),
    "threat-above-opposing": ThreatCells(
        "Threats with an opposing threat lower in the column.", Plane.COVERED_THREAT
    ),
    "clear-threat-own-rows": ThreatCells(
        "Threats on own rows with no opposing threat below.", Plane.CLEAR_THREAT, "own"
    ),
    "to-move": Turn("1 for the side to move."),
}
