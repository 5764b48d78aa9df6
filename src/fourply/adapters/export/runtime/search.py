"""Negamax with principal variations, a transposition table and iterative deepening.

Values are for the side to move, and equal plain minimax's at the same depth: every short cut here
is exact. A move is the bit of the cell that it fills.
"""

from __future__ import annotations

from math import inf, nextafter
from time import perf_counter
from typing import NamedTuple

from fourply.adapters.export.runtime.evaluation import Weighted, evaluator, threat_finder
from fourply.game.geometry import Geometry
from fourply.heuristics.values import WIN

_DEEPEST = 400  # well within Python's limit on recursion
_MOST_ENTRIES = 500_000  # in the two tables together
_THREAT_ORDER_DEPTH = 3  # nearer the leaves, counting threats costs more than it saves
_NO_ENTRY = (0, -inf, inf, 0)


class Verdict(NamedTuple):
    column: int  # from 0
    value: float
    depth: int
    nodes: int


class _OutOfBudgetError(Exception):
    """Unwinds the iteration in progress."""


class Search:
    """The search for one heuristic on one size of board."""

    def __init__(self, features: Weighted, geometry: Geometry) -> None:
        self.geometry = geometry
        self._threats = threat_finder(geometry)
        self._evaluators = [evaluator(features, geometry, side) for side in (0, 1)]
        self._columns = [geometry.column_masks[column] for column in geometry.centre_first]

    def deepen(
        self, mover: int, opponent: int, depth: float, nodes: float, deadline: float
    ) -> Verdict:
        """Search at depth 1, 2, 3... until a limit is reached or the result is proved."""
        geometry, ply = self.geometry, (mover | opponent).bit_count()
        self._table: dict[int, tuple[int, float, float, int]] = {}  # depth, bounds, best move
        self._leaves: dict[int, float] = {}
        cells = [geometry.bit(*cell) for cell in geometry.cells]
        self._cut_offs = [dict.fromkeys(cells, 0) for _ in "XO"]
        self._nodes, self._node_limit, self._deadline = 0, inf, inf  # depth 1 always finishes
        self._best = (0, -inf, 0)  # move, value, depth
        playable = geometry.playable(mover | opponent)
        forced = _safe_moves(playable, self._threats(mover, opponent)[1]).bit_count() == 1
        if forced and deadline < inf:
            depth = min(depth, 2)  # no deeper search can choose another move
        try:
            for reached in range(1, int(min(depth, geometry.size - ply, _DEEPEST)) + 1):
                self._search_root(mover, opponent, ply, reached)
                if abs(self._best[1]) >= WIN - geometry.size:
                    break  # the quickest forced win is in sight
                self._node_limit, self._deadline = nodes, deadline
        except _OutOfBudgetError:
            pass
        move, value, reached = self._best
        return Verdict((move.bit_length() - 1) // geometry.stride, value, reached, self._nodes)

    def _search_root(self, mover: int, opponent: int, ply: int, depth: int) -> None:
        """The last best move goes first, so `_best` is worth having even if time runs out."""
        playable, wins = self.geometry.playable(mover | opponent), self._threats(mover, opponent)[0]
        moves = [playable & column for column in self._columns if playable & column]
        for index, move in enumerate(sorted(moves, key=lambda move: move != self._best[0])):
            if move & wins:
                self._best = (move, WIN - ply - 1, depth)
                return
            after, floor = (opponent, mover | move, ply + 1, depth - 1), -inf
            if index:
                best_move, floor, _ = self._best
                if moves.index(move) < moves.index(best_move):
                    floor = nextafter(floor, -inf)  # a tie goes to the more central column
                if -self._value(*after, -nextafter(floor, inf), -floor) <= floor:
                    continue
            self._best = (move, -self._value(*after, -inf, -floor), depth)

    def _value(
        self, mover: int, opponent: int, ply: int, depth: int, alpha: float, beta: float
    ) -> float:
        """The value if it lies between alpha and beta, and otherwise a bound on it beyond them."""
        self._nodes += 1
        geometry, filled = self.geometry, mover | opponent
        key = mover + filled  # no two positions share it
        if ply == geometry.size:
            return 0
        if depth == 0:
            value = self._leaves.get(key)
            if value is None:
                value = self._leaves[key] = self._evaluators[ply & 1](mover, opponent)
            return value
        if self._nodes > self._node_limit or perf_counter() > self._deadline:
            raise _OutOfBudgetError

        known_depth, lower, upper, best_move = self._table.get(key, _NO_ENTRY)
        if known_depth != depth:
            lower, upper = -inf, inf  # bounds hold at their own depth alone
        elif lower >= beta or lower == upper:
            return lower
        elif upper <= alpha:
            return upper

        moves = (filled + geometry.bottom) & geometry.board
        wins, dangers = self._threats(mover, opponent)
        if moves & wins:
            return WIN - ply - 1
        if alpha >= WIN - ply - 3:
            return WIN - ply - 3
        if depth >= 2:  # deep enough for minimax to see the reply that punishes an unsafe move
            moves = _safe_moves(moves, dangers)
            if not moves:
                return ply + 2 - WIN

        best, floor = -inf, alpha
        for move in self._ordered(mover, opponent, ply, depth, moves, best_move):
            after = mover | move
            scouts = depth > 1 and best > -inf
            ceiling = nextafter(floor, inf) if scouts else beta
            value = -self._value(opponent, after, ply + 1, depth - 1, -ceiling, -floor)
            if ceiling <= value < beta:
                value = -self._value(opponent, after, ply + 1, depth - 1, -beta, -floor)
            if value > best:
                best = value
                if value > floor:
                    floor, best_move = value, move
                if value >= beta:
                    self._cut_offs[ply & 1][move] += depth * depth
                    break
        if len(self._leaves) + len(self._table) > _MOST_ENTRIES:
            self._leaves, self._table = {}, {}
        lower, upper = best if best > alpha else lower, best if best < beta else upper
        self._table[key] = (depth, lower, upper, best_move)
        return best

    def _ordered(
        self, mover: int, opponent: int, ply: int, depth: int, moves: int, remembered: int
    ) -> list[int]:
        """The table's move first, then by threats made, by past cut-offs, and from the centre."""
        if not moves & (moves - 1):
            return [moves]
        first = moves & remembered
        moves ^= first
        rest = [move for column in self._columns if (move := moves & column)]
        rest.sort(key=self._cut_offs[ply & 1].__getitem__, reverse=True)
        if depth >= _THREAT_ORDER_DEPTH:
            rest.sort(key=lambda move: -self._threats(mover | move, opponent)[0].bit_count())
        return [first, *rest] if first else rest


def _safe_moves(moves: int, dangers: int) -> int:
    """The moves after which the opponent, who threatens `dangers`, cannot win at once."""
    forced = moves & dangers
    if forced & (forced - 1):
        return 0
    return (forced or moves) & ~(dangers >> 1)
