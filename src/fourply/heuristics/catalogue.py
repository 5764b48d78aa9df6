"""The feature detectors that ship with Fourply. Users' files hold these names, so they stay."""

from __future__ import annotations

from fourply.game.player import Player
from fourply.heuristics.features import (
    CellTable,
    Feature,
    LinesWithin,
    OneSide,
    Patterns,
    ThreatCells,
    Turn,
    WinnableLines,
)
from fourply.heuristics.planes import Plane

# Each has a short phrase, by which the reasons for a move call it, and then its definition.
_DETECTORS: dict[str, tuple[str, Feature]] = {
    # Where the stones are
    "middle-column": (
        "Stones in the middle column",
        CellTable(
            "Stones in the middle column (the two middle ones on an even width).", from_middle=0
        ),
    ),
    "lines-through-stone": (
        "Lines that pass through the stones",
        CellTable("For each stone, the number of winning lines through its cell.", per_line=True),
    ),
    "low-middle": (
        "Stones low in the middle column",
        CellTable("Stones on rows 2 and 3 of the middle column.", from_middle=0, rows=(2, 3)),
    ),
    "two-from-middle": (
        "Stones two columns from the middle",
        CellTable("Stones two columns from the middle.", from_middle=2),
    ),
    "row-1-stone": ("Stones on the bottom row", CellTable("Stones on the bottom row.", rows=(1,))),
    "row-2-stone": ("Stones on row 2", CellTable("Stones on row 2.", rows=(2,))),
    "row-3-stone": ("Stones on row 3", CellTable("Stones on row 3.", rows=(3,))),
    # Runs
    "two-in-a-row-1-end": (
        "Twos in a row with one open end",
        Patterns("Runs of exactly two with one open end.", ("#XX_",)),
    ),
    "two-in-a-row-2-ends": (
        "Twos in a row with both ends open",
        Patterns("Runs of exactly two with both ends open.", ("_XX_",)),
    ),
    "three-in-a-row-1-end": (
        "Threes in a row with one open end",
        Patterns("Runs of exactly three with one open end.", ("#XXX_",)),
    ),
    "three-in-a-row-2-ends": (
        "Threes in a row with both ends open",
        Patterns("Runs of exactly three with both ends open.", ("_XXX_",)),
    ),
    "split-three": (
        "Threes with a gap",
        Patterns("Three stones in a line with a gap between them.", ("XX_X",)),
    ),
    # Lines still winnable
    "winnable-one": (
        "Open lines with one stone",
        WinnableLines("Lines with one own stone and the rest empty.", 1),
    ),
    "winnable-two": (
        "Open lines with two stones",
        WinnableLines("Lines with two own stones and the rest empty.", 2),
    ),
    "winnable-one-vertical": (
        "Open vertical lines with one stone",
        WinnableLines("The vertical winnable ones.", 1, ("vertical",)),
    ),
    "winnable-one-diagonal": (
        "Open diagonals with one stone",
        WinnableLines("The diagonal winnable ones.", 1, ("diagonal",)),
    ),
    "winnable-two-vertical": (
        "Open vertical lines with two stones",
        WinnableLines("The vertical winnable twos.", 2, ("vertical",)),
    ),
    "winnable-two-diagonal": (
        "Open diagonals with two stones",
        WinnableLines("The diagonal winnable twos.", 2, ("diagonal",)),
    ),
    "winnable-one-own-rows": (
        "One-stone lines with their gaps on own rows",
        WinnableLines(
            "Winnable ones whose empty cells are all on own rows (odd for X, even for O).",
            1,
            empty_rows="own",
        ),
    ),
    "winnable-two-own-rows": (
        "Two-stone lines with their gaps on own rows",
        WinnableLines("Winnable twos whose empty cells are all on own rows.", 2, empty_rows="own"),
    ),
    "open-row-1": (
        "Lines still open along the bottom row",
        LinesWithin("Lines along row 1 with no opposing stone.", Plane.OPEN, row=1),
    ),
    "open-row-2": (
        "Lines still open along row 2",
        LinesWithin("Lines along row 2 with no opposing stone.", Plane.OPEN, row=2),
    ),
    "open-row-3": (
        "Lines still open along row 3",
        LinesWithin("Lines along row 3 with no opposing stone.", Plane.OPEN, row=3),
    ),
    "open-row-6": (
        "Lines still open along row 6",
        LinesWithin("Lines along row 6 with no opposing stone.", Plane.OPEN, row=6),
    ),
    "live-diagonal": (
        "Diagonals that can still be won",
        LinesWithin(
            "Live diagonal lines: with no opposing stone, and no empty cell above an opposing "
            "threat that is on the opponent's rows and not playable.",
            Plane.LIVE,
            ("diagonal",),
        ),
    ),
    "expected-horizontal": (
        "Horizontal lines within reach",
        LinesWithin(
            "Live horizontal lines whose empty cells are all playable or on own rows.",
            Plane.EXPECTED,
        ),
    ),
    "expected-diagonal": (
        "Diagonals within reach",
        LinesWithin("The same for diagonal lines.", Plane.EXPECTED, ("diagonal",)),
    ),
    # Cells that would make a threat
    "builder-own-rows": (
        "Cells on own rows that would make a threat",
        ThreatCells(
            "Builders on own rows. A builder is an empty cell of a line that is two stones short.",
            Plane.BUILDER,
            "own",
        ),
    ),
    "playable-builder": (
        "Moves that would make a threat",
        ThreatCells("Builders that can be played now.", Plane.PLAYABLE_BUILDER),
    ),
    "undercut-builder": (
        "Threat-making cells just above the other side's",
        ThreatCells(
            "Builders on own rows, directly above an opposing one.", Plane.UNDERCUT_BUILDER, "own"
        ),
    ),
    # Threats
    "threat": (
        "Threats (cells that would win)",
        ThreatCells("Empty cells that would complete a line.", Plane.THREAT),
    ),
    "odd-threat": ("Threats on odd rows", ThreatCells("Threats on odd rows.", Plane.THREAT, "odd")),
    "even-threat": (
        "Threats on even rows",
        ThreatCells("Threats on even rows.", Plane.THREAT, "even"),
    ),
    "playable-threat": (
        "Threats that can be played at once",
        ThreatCells("Threats that can be played now.", Plane.PLAYABLE_THREAT),
    ),
    "winning-move": (
        "Winning moves for the side to move",
        ThreatCells("Playable threats of the side to move.", Plane.WINNING_MOVE),
    ),
    "stacked-threats": (
        "Threats stacked one on another",
        ThreatCells("Threats directly under another.", Plane.STACKED_THREAT),
    ),
    "threat-above-opposing": (
        "Threats above one of the other side's",
        ThreatCells("Threats with an opposing threat lower in the column.", Plane.COVERED_THREAT),
    ),
    "clear-threat-own-rows": (
        "Threats on own rows with no enemy threat below",
        ThreatCells(
            "Threats on own rows with no opposing threat below.", Plane.CLEAR_THREAT, "own"
        ),
    ),
    "under-own-threat": (
        "Columns that the other side dare not play",
        ThreatCells(
            "Playable cells directly under a threat, where the opponent cannot play.",
            Plane.UNDER_THREAT,
        ),
    ),
    # Who wins when the board fills
    "own-row-threat": (
        "A threat waiting on own rows",
        ThreatCells(
            "1 for a waiting threat on own rows: one not playable, with no opposing threat below.",
            Plane.OWN_ROW_THREAT,
        ),
    ),
    "unanswered-threat": (
        "The only side with a threat waiting on own rows",
        ThreatCells(
            "1 for a waiting threat on own rows, if the opponent has none.", Plane.UNANSWERED_THREAT
        ),
    ),
    "off-row-threat": (
        "A threat waiting on the other side's rows",
        ThreatCells("1 for a waiting threat on opposing rows.", Plane.OFF_ROW_THREAT),
    ),
    "counter-threat": (
        "Threats waiting on each other's rows",
        ThreatCells(
            "1 for a waiting threat on opposing rows, if the opponent has one there too.",
            Plane.COUNTER_THREAT,
        ),
    ),
    "two-off-row-threats": (
        "A pair of threats waiting on the other side's rows",
        ThreatCells(
            "1 if in two columns the lowest threat is waiting on an opposing row.",
            Plane.SECOND_OFF_ROW_THREAT,
        ),
    ),
    "to-move": ("The next move", Turn("1 for the side to move.")),
}

# When the board fills, parity treats the players unalike, so these are worth more to one of them.
_FOR_X_ALONE = (
    "row-3-stone",
    "winnable-two-own-rows",
    "open-row-2",
    "open-row-3",
    "expected-diagonal",
    "stacked-threats",
    "clear-threat-own-rows",
    "under-own-threat",
    "own-row-threat",
    "unanswered-threat",
    "counter-threat",
    "two-off-row-threats",
)
_DETECTORS |= {
    f"{name}-x": (
        f"{_DETECTORS[name][0]}, for X alone",
        OneSide(f"{name}, counted for X alone.", Player.X, _DETECTORS[name][1]),
    )
    for name in _FOR_X_ALONE
}

CATALOGUE = {name: feature for name, (_, feature) in _DETECTORS.items()}
PHRASES = {name: phrase for name, (phrase, _) in _DETECTORS.items()}
