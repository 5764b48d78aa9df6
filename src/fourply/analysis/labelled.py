"""Positions with the exact score of every move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fourply.engine.scores import outcome_of
from fourply.game.board import Board

STANDARD_SET = Path(__file__).with_name("decisive_positions.txt")


@dataclass(frozen=True)
class Labelled:
    board: Board
    scores: Mapping[int, int]  # the mover's, after each legal move
    game: int  # positions from one game are alike, so intervals count them together

    @property
    def score(self) -> int:
        return max(self.scores.values())

    @property
    def best_moves(self) -> tuple[int, ...]:
        return tuple(column for column, score in self.scores.items() if score == self.score)

    @property
    def safe_moves(self) -> tuple[int, ...]:
        """The moves after which the opponent cannot win at once."""
        at_once = -((self.board.geometry.size - self.board.ply) // 2)
        return tuple(c for c, score in self.scores.items() if score > at_once or score == 0)

    @property
    def is_decisive(self) -> bool:
        """Whether some move that does not lose at once still changes the outcome."""
        return not all(self.keeps_outcome(column) for column in self.safe_moves)

    def keeps_outcome(self, column: int) -> bool:
        return outcome_of(self.scores[column]) == outcome_of(self.score)


def distinct_decisive(
    positions: Iterable[Labelled], seen: Iterable[Labelled] = (), *, copies: int = 1
) -> list[Labelled]:
    """Each decisive position once, or up to `copies` times, without those already `seen`."""
    met, kept = Counter({position.board: copies for position in seen}), []
    for position in positions:
        if met[position.board] < copies and position.is_decisive:
            met[position.board] += 1
            kept.append(position)
    return kept


@cache
def standard_set() -> tuple[Labelled, ...]:
    """The shipped decisive positions. No shipped weights were fitted to their games."""
    lines = STANDARD_SET.read_text(encoding="utf-8").splitlines()
    return tuple(_parse_line(line) for line in lines if not line.startswith("#"))


def _parse_line(line: str) -> Labelled:
    game, moves, scores = line.split(" ")
    board = Board(moves)
    by_column = dict(zip(board.legal_moves, map(int, scores.split(",")), strict=True))
    return Labelled(board, by_column, int(game))
