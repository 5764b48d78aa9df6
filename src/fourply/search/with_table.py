"""Alpha-beta that remembers. It finds minimax's value with far fewer calls of `eval_fn`.

As in the textbook, values are from MAX's side, and are only ever compared. Unlike there, a node
returns its best child's value and not alpha or beta (fail-soft), which tells the table more.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from math import inf

from fourply.game.board import Board
from fourply.search.table import Entry, Table
from fourply.search.textbook import Line, Search


class TableSearch(Search):
    """Run it deeper and deeper from one board: each run orders the moves of the next."""

    def __init__(self, evaluate: Callable[..., float], moves: Callable[..., Line]) -> None:
        super().__init__(evaluate, moves)
        self.table = Table()
        # For each side, how often a stone in each cell has been the best move.
        self.history: dict[bool, Counter[int]] = {True: Counter(), False: Counter()}

    def run(self, board: Board, depth: int) -> tuple[float, Line]:
        return self.max_value(board, depth, -inf, inf)

    def max_value(self, board: Board, depth: int, alpha: float, beta: float) -> tuple[float, Line]:
        return self._value(board, depth, alpha, beta, is_max=True)

    def min_value(self, board: Board, depth: int, alpha: float, beta: float) -> tuple[float, Line]:
        return self._value(board, depth, alpha, beta, is_max=False)

    def _value(
        self, board: Board, depth: int, alpha: float, beta: float, is_max: bool
    ) -> tuple[float, Line]:
        self.nodes += 1

        # 1. Other moves may have led to this board already.
        known = self.table.get(board)
        if known and known.settles(depth, alpha, beta):
            return known.value, known.line

        # 2. Evaluate a leaf. A finished game is one at every depth, so it is evaluated only once.
        if depth == 0 or board.is_over:
            value = known.value if known and board.is_over else self.evaluate(board)
            self.table.put(board, Entry(depth, -inf, inf, value, ()))
            return value, ()

        # 3. Search the moves, the most promising first: an early cut-off saves the most.
        moves = self._ordered_moves(board, depth, alpha, beta, is_max)
        value, line = self._best_of(moves, board, depth, alpha, beta, is_max)

        # 4. Remember the result, and give credit to a move that beat what its side already had.
        self.table.put(board, Entry(depth, alpha, beta, value, line))
        if value > alpha if is_max else value < beta:
            self.history[is_max][_stone(board, line[0])] += depth * depth
        return value, line

    def _best_of(
        self, moves: list[int], board: Board, depth: int, alpha: float, beta: float, is_max: bool
    ) -> tuple[float, Line]:
        reply_value = self.min_value if is_max else self.max_value
        best: float = 0
        line: Line = ()
        for move in moves:
            value, replies = reply_value(board.play(move), depth - 1, alpha, beta)
            if not line or (value > best if is_max else value < best):
                best, line = value, (move, *replies)
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best, line

    def _ordered_moves(
        self, board: Board, depth: int, alpha: float, beta: float, is_max: bool
    ) -> list[int]:
        """These are guesses. A wrong one costs time, and never changes the value."""
        geometry, filled = board.geometry, board.filled
        earlier = self.table.get(board)
        wins = geometry.threats(board.mover_stones, filled)
        # The opponent's threats matter only if the search will see its reply.
        dangers = geometry.threats(board.mover_stones ^ filled, filled) if depth > 1 else 0

        def is_known_cut_off(move: int) -> bool:
            reply = self.table.get(board.play(move))
            if reply is None or not reply.settles(depth - 1, alpha, beta):
                return False
            return reply.value >= beta if is_max else reply.value <= alpha

        def promise(move: int) -> tuple[int, ...]:
            stone = _stone(board, move)
            return (
                is_known_cut_off(move),
                earlier is not None and move in earlier.line[:1],  # it was best last time
                stone & wins != 0,  # it wins
                stone & dangers != 0,  # it blocks a win
                stone << 1 & dangers == 0,  # the opponent cannot win on top of it
                self.history[is_max][stone],
                -geometry.distance_from_middle(move),
            )

        return sorted(self.moves(board), key=promise, reverse=True)


def _stone(board: Board, move: int) -> int:
    """The cell that a move fills, as a mask."""
    return board.geometry.playable(board.filled) & board.geometry.column_masks[move]
