"""The kinds of feature detector. Each reduces itself to terms for a given board size."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from fourply.game.geometry import FALLING, HORIZONTAL, RISING, VERTICAL, Direction, Geometry
from fourply.game.player import Player
from fourply.heuristics.planes import Plane
from fourply.heuristics.terms import Segment, Term

NAMED_WAYS = {"horizontal": (HORIZONTAL,), "vertical": (VERTICAL,), "diagonal": (RISING, FALLING)}
ALL_DIRECTIONS = tuple(NAMED_WAYS)
ROW_RULES = ("odd", "even", "own", "opposing")

# A "#" that is on the board is an opposing stone. Those off it are cut away by `_overhangs`.
SYMBOLS = {
    "X": Plane.OWN,
    "O": Plane.OPPOSING,
    "#": Plane.OPPOSING,
    "_": Plane.EMPTY,
    "^": Plane.PLAYABLE,
}


@dataclass(frozen=True)
class Patterns:
    """Counts the places that match any of `patterns`, read either way, once per set of cells."""

    description: str
    patterns: tuple[str, ...]
    directions: tuple[str, ...] = ALL_DIRECTIONS
    empty_rows: str | None = None

    def terms(self, geometry: Geometry) -> Iterator[Term]:
        # Segments that could lie on the same cells go in one term, which counts them once.
        by_shape: dict[tuple[int, int, int], set[str]] = defaultdict(set)
        for pattern in self.patterns:
            for text in (pattern, pattern[::-1]):
                for before, after in _overhangs(text):
                    inside = text[before : len(text) - after]
                    by_shape[before, len(inside), after].add(inside)
        directions = [way for name in self.directions for way in NAMED_WAYS[name]]
        for shape, texts in sorted(by_shape.items()):
            # A single cell is the same set of cells in every direction.
            for direction in directions[:1] if sum(shape) == 1 else directions:
                step, starts = geometry.step(direction), _starts(geometry, direction, *shape)
                segments = (self._segment(geometry, text, step, starts) for text in sorted(texts))
                possible = tuple(segment for segment in segments if any(segment.starts))
                if possible:
                    yield Term(possible, step)

    def _segment(self, geometry: Geometry, text: str, step: int, starts: int) -> Segment:
        x_rows, o_rows = row_masks(geometry, self.empty_rows)
        x_starts = o_starts = starts
        for offset, symbol in enumerate(text):
            if symbol in "_^":
                x_starts &= x_rows >> offset * step
                o_starts &= o_rows >> offset * step
        return Segment(tuple(SYMBOLS[symbol] for symbol in text), (x_starts, o_starts))


@dataclass(frozen=True)
class WinnableLines:
    """Counts the lines that hold exactly `stones` own stones and are otherwise empty."""

    description: str
    stones: int
    directions: tuple[str, ...] = ALL_DIRECTIONS
    empty_rows: str | None = None

    def as_patterns(self, connect: int) -> Patterns:
        patterns = tuple(
            "".join("X" if cell in taken else "_" for cell in range(connect))
            for taken in combinations(range(connect), self.stones)
        )
        return Patterns(self.description, patterns, self.directions, self.empty_rows)

    def terms(self, geometry: Geometry) -> Iterator[Term]:
        return self.as_patterns(geometry.connect).terms(geometry)


@dataclass(frozen=True)
class LinesWithin:
    """Counts the winning lines that lie wholly in a plane. With `row`, only those along it."""

    description: str
    plane: Plane
    directions: tuple[str, ...] = ("horizontal",)
    row: int | None = None

    def terms(self, geometry: Geometry) -> Iterator[Term]:
        rows = geometry.mask(lambda column, row: self.row in (None, row))
        for direction in (way for name in self.directions for way in NAMED_WAYS[name]):
            starts = _starts(geometry, direction, 0, geometry.connect, 0) & rows
            segment = Segment((self.plane,) * geometry.connect, (starts, starts))
            yield Term((segment,), geometry.step(direction))


@dataclass(frozen=True)
class CellTable:
    """Counts the player's stones, in every cell or only in some rows or columns."""

    description: str
    from_middle: int | None = None  # the columns' distance from the middle
    rows: tuple[int, ...] = ()
    per_line: bool = False  # a stone counts once for each winning line through its cell

    def worth(self, geometry: Geometry, column: int, row: int) -> int:
        in_column = self.from_middle in (None, geometry.distance_from_middle(column))
        if not in_column or (self.rows and row not in self.rows):
            return 0
        return geometry.lines_through[column, row] if self.per_line else 1

    def terms(self, geometry: Geometry) -> Iterator[Term]:
        """One for each binary digit of the worths, since each term costs a count."""
        worths = {geometry.bit(*cell): self.worth(geometry, *cell) for cell in geometry.cells}
        for digit in range(max(worths.values()).bit_length()):
            if mask := sum(bit for bit, worth in worths.items() if worth >> digit & 1):
                yield Term((Segment((Plane.OWN,), (mask, mask)),), worth=1 << digit)


@dataclass(frozen=True)
class ThreatCells:
    """Counts the distinct cells of a threat plane, however many lines each would complete."""

    description: str
    plane: Plane
    rows: str | None = None

    def terms(self, geometry: Geometry) -> Iterator[Term]:
        yield Term((Segment((self.plane,), row_masks(geometry, self.rows)),))


@dataclass(frozen=True)
class Turn:
    """Counts 1 for the side to move."""

    description: str

    def terms(self, geometry: Geometry) -> Iterator[Term]:
        one_cell = geometry.bit(1, 1)
        yield Term((Segment((Plane.TURN,), (one_cell, one_cell)),))


@dataclass(frozen=True)
class OneSide:
    """Counts a feature for one player, and nothing for the other. Parity treats them unalike."""

    description: str
    player: Player
    feature: Feature

    def terms(self, geometry: Geometry) -> Iterator[Term]:
        def kept(segment: Segment) -> Segment:
            x, o = segment.starts
            return segment._replace(starts=(x, 0) if self.player is Player.X else (0, o))

        for term in self.feature.terms(geometry):
            yield term._replace(segments=tuple(map(kept, term.segments)))


Feature = Patterns | WinnableLines | LinesWithin | CellTable | ThreatCells | Turn | OneSide


@lru_cache(maxsize=2048)
def terms_of(feature: Feature, geometry: Geometry) -> tuple[Term, ...]:
    return tuple(feature.terms(geometry))


def row_masks(geometry: Geometry, rule: str | None) -> tuple[int, int]:
    """The rows that a rule allows X and O."""
    odd, even = geometry.odd_rows, geometry.board & ~geometry.odd_rows
    return {
        None: (geometry.board, geometry.board),
        "odd": (odd, odd),
        "even": (even, even),
        "own": (odd, even),
        "opposing": (even, odd),
    }[rule]


def _overhangs(text: str) -> Iterator[tuple[int, int]]:
    """Each way that the "#"s at a pattern's two ends can hang off the board, as two counts."""
    for before in range(len(text) - len(text.lstrip("#")) + 1):
        for after in range(len(text) - len(text.rstrip("#")) + 1):
            yield before, after


@lru_cache(maxsize=4096)
def _starts(geometry: Geometry, direction: Direction, before: int, inside: int, after: int) -> int:
    """Where `inside` cells fit on the board, against its edge at each end that overhangs."""

    def fits(column: int, row: int) -> bool:
        def on_board(steps: int) -> bool:
            return geometry.contains(column + steps * direction[0], row + steps * direction[1])

        at_edges = not (before and on_board(-1)) and not (after and on_board(inside))
        return on_board(inside - 1) and at_edges

    return geometry.mask(fits)
