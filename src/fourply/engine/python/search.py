"""Negamax with principal variations, a transposition table and iterative deepening.

Values are for the side to move, and equal plain minimax's at the same depth: every short cut here
is exact. No position that is searched has been won already. A move is the bit of its cell.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf, nextafter
from time import perf_counter

from fourply.engine.backends import Found
from fourply.engine.python.evaluation import evaluator, threat_finder
from fourply.game.geometry import Geometry
from fourply.heuristics.terms import Weighted
from fourply.heuristics.values import WIN
from fourply.search.limits import Limits, OutOfBudgetError

_DEEPEST = 400  # well within Python's limit on recursion
_MOST_ENTRIES = 500_000  # in the two tables together
_THREAT_ORDER_DEPTH = 3  # nearer the leaves, counting threats costs more than it saves
_NO_ENTRY = (0, -inf, inf, 0)


class PythonSearch:
    """One heuristic on one board size. It calls `poll` often, which may raise to stop it."""

    def __init__(
        self, features: Weighted, geometry: Geometry, poll: Callable[[], None] = lambda: None
    ) -> None:
        self.geometry, self._poll = geometry, poll
        self._threats = threat_finder(geometry)
        self._evaluators = [evaluator(features, geometry, side) for side in (0, 1)]
        self._columns = [geometry.column_masks[column] for column in geometry.centre_first]
        self._cells = [geometry.bit(*cell) for cell in geometry.cells]

    def run(self, mover: int, filled: int, limits: Limits, deadline: float) -> Found:
        self._root_ply = ply = filled.bit_count()
        self._table: dict[int, tuple[int, float, float, int]] = {}  # depth, bounds, best move
        self._leaf_values: dict[int, float] = {}
        self._cut_offs = [dict.fromkeys(self._cells, 0) for _ in "XO"]
        self._nodes = self._leaves = 0
        self._node_limit = self._deadline = inf  # depth 1 always finishes
        deepest, stopped = min(limits.depth or _DEEPEST, self.geometry.size - ply, _DEEPEST), False
        try:
            for depth in range(1, deepest + 1):
                value, line = self._exact(mover, filled, ply, depth)
                reached = depth
                if abs(value) > WIN / 2:
                    break  # the quickest forced win is in sight, so no deeper search can differ
                self._node_limit, self._deadline = limits.nodes or inf, deadline
        except OutOfBudgetError:
            stopped = True
        return Found(value, line, reached, self._nodes, self._leaves, stopped)

    def is_forced(self, mover: int, filled: int) -> bool:
        """Whether every move but one loses at once."""
        dangers = self._threats(mover, mover ^ filled)[1]
        return _safe_moves(self.geometry.playable(filled), dangers).bit_count() == 1

    def _exact(
        self, mover: int, filled: int, ply: int, depth: int
    ) -> tuple[float, tuple[int, ...]]:
        """The minimax value and its line. A tie goes to the more central column."""
        geometry, opponent = self.geometry, mover ^ filled
        if depth == 0 or ply == geometry.size:
            return self._bound(mover, filled, ply, 0, -inf, inf), ()
        if self._nodes >= self._node_limit:
            raise OutOfBudgetError
        self._nodes += 1

        moves, key = geometry.playable(filled), geometry.key(mover, filled)
        if wins := moves & self._threats(mover, opponent)[0]:
            self._leaves += 1
            column = next(c for c in geometry.centre_first if wins & geometry.column_masks[c])
            return WIN - ply - 1, (column,)

        best, best_move, best_rank, line = -inf, 0, 0, tuple[int, ...]()
        remembered = self._table.get(key, _NO_ENTRY)[3]
        for move in self._ordered(mover, opponent, ply, depth, moves, remembered):
            column = 1 + move.bit_length() // geometry.stride
            rank, after = geometry.centre_first.index(column), (opponent, filled | move, ply + 1)
            if best_move:
                needed = best if rank < best_rank else nextafter(best, inf)
                if -self._bound(*after, depth - 1, -needed, -nextafter(needed, -inf)) < needed:
                    continue
            value, replies = self._exact(*after, depth - 1)
            best, best_move, best_rank, line = -value, move, rank, (column, *replies)
            if ply == self._root_ply:
                # The last best move goes first, so this is worth having even if time runs out.
                self.best_column_so_far = column
        self._table[key] = (depth, best, best, best_move)
        return best, line

    def _bound(
        self, mover: int, filled: int, ply: int, depth: int, alpha: float, beta: float
    ) -> float:
        """Test the value against a window with no float inside it.

        A result of `beta` or more is a lower bound on the value. Any other is an upper bound.
        """
        if self._nodes >= self._node_limit:
            raise OutOfBudgetError
        self._nodes += 1
        geometry = self.geometry
        if ply == geometry.size:  # a draw: a win with the last cell was seen a move earlier
            self._leaves += 1
            return 0
        key, opponent = geometry.key(mover, filled), mover ^ filled
        if depth == 0:
            self._leaves += 1
            value = self._leaf_values.get(key)
            if value is None:
                value = self._leaf_values[key] = self._evaluators[ply & 1](mover, opponent)
            return value

        known_depth, lower, upper, remembered = self._table.get(key, _NO_ENTRY)
        if known_depth != depth:
            lower, upper = -inf, inf  # bounds hold at their own depth alone
        elif lower >= beta:
            return lower
        elif upper <= alpha:
            return upper
        self._poll()
        if perf_counter() > self._deadline:
            raise OutOfBudgetError

        moves = geometry.playable(filled)
        wins, dangers = self._threats(mover, opponent)
        if moves & wins:
            self._leaves += 1
            return WIN - ply - 1
        if alpha >= WIN - ply - 3:
            return WIN - ply - 3
        if depth >= 2:  # deep enough for minimax to see the reply that punishes an unsafe move
            moves = _safe_moves(moves, dangers)
            if not moves:
                self._leaves += 1
                return ply + 2 - WIN

        if len(self._leaf_values) + len(self._table) > _MOST_ENTRIES:
            self._leaf_values, self._table = {}, {}
        best = -inf
        for move in self._ordered(mover, opponent, ply, depth, moves, remembered):
            value = -self._bound(opponent, filled | move, ply + 1, depth - 1, -beta, -alpha)
            if value >= beta:
                self._cut_offs[ply & 1][move] += depth * depth
                self._table[key] = (depth, value, upper, move)
                return value
            if value > best:
                best = value
        self._table[key] = (depth, lower, best, remembered)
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
