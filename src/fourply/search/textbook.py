"""Minimax and alpha-beta, as they are taught: a MAX procedure and a MIN procedure each.

Every procedure returns a value and the line of moves that leads to it. Nothing is ever negated:
values are always from MAX's side.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Protocol, Self

Line = tuple[int, ...]


class Position(Protocol):
    """All that a search needs of a game. A `Board` is one, and so is a hand-written tree."""

    @property
    def is_over(self) -> bool: ...
    @property
    def legal_moves(self) -> Line: ...
    def play(self, move: int, /) -> Self: ...


class Search:
    """What both searches are given, and their count of the positions visited."""

    def __init__(self, evaluate: Callable[..., float], moves: Callable[..., Line]) -> None:
        self.evaluate = evaluate
        self.moves = moves
        self.nodes = 0


class Minimax(Search):
    def run(self, position: Position, depth: int) -> tuple[float, Line]:
        return self.max_value(position, depth)

    def max_value(self, position: Position, depth: int) -> tuple[float, Line]:
        self.nodes += 1
        if depth == 0 or position.is_over:
            return self.evaluate(position), ()
        moves = self.moves(position)
        best, line = -inf, moves[:1]  # a move to make even if they all lose
        for move in moves:
            value, replies = self.min_value(position.play(move), depth - 1)
            if value > best:
                best, line = value, (move, *replies)
        return best, line

    def min_value(self, position: Position, depth: int) -> tuple[float, Line]:
        self.nodes += 1
        if depth == 0 or position.is_over:
            return self.evaluate(position), ()
        moves = self.moves(position)
        best, line = inf, moves[:1]
        for move in moves:
            value, replies = self.max_value(position.play(move), depth - 1)
            if value < best:
                best, line = value, (move, *replies)
        return best, line


class AlphaBeta(Search):
    """Alpha is the value that MAX is already sure of, and beta the value that MIN is.

    Once alpha passes beta, one of them has a better choice higher up the tree and will never let
    the game come here, so the remaining moves need no search. `passes` is `>` or `>=`.
    """

    def __init__(
        self,
        evaluate: Callable[..., float],
        moves: Callable[..., Line],
        passes: Callable[[float, float], bool],
    ) -> None:
        super().__init__(evaluate, moves)
        self.passes = passes

    def run(self, position: Position, depth: int) -> tuple[float, Line]:
        return self.max_value(position, depth, -inf, inf)

    def max_value(
        self, position: Position, depth: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        self.nodes += 1
        if depth == 0 or position.is_over:
            return self.evaluate(position), ()
        moves = self.moves(position)
        line = moves[:1]  # a move to make even if they all lose
        for move in moves:
            value, replies = self.min_value(position.play(move), depth - 1, alpha, beta)
            if value > alpha:  # never >=: a value that only equals alpha may be a bound
                alpha, line = value, (move, *replies)
            if self.passes(alpha, beta):
                break
        return alpha, line

    def min_value(
        self, position: Position, depth: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        self.nodes += 1
        if depth == 0 or position.is_over:
            return self.evaluate(position), ()
        moves = self.moves(position)
        line = moves[:1]
        for move in moves:
            value, replies = self.max_value(position.play(move), depth - 1, alpha, beta)
            if value < beta:
                beta, line = value, (move, *replies)
            if self.passes(alpha, beta):
                break
        return beta, line
