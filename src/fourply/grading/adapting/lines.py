"""The order of the moves that led to each evaluated board, which a grid does not show.

The checker needs it to see where a search should have cut off. Two things give it away. A search is
depth first, so the boards below one move come together, and all have that move's stone. And the
call stack shows how far the search backed up between one board and the next.
"""

from __future__ import annotations

from collections import Counter
from types import CodeType, FrameType

from fourply.game.board import Board, stones_of
from fourply.game.geometry import STANDARD
from fourply.game.player import Player
from fourply.grading.adapting.grids import column_of

Fork = tuple[int, CodeType | None]  # how many calls two stacks share, and the last one's function
Stones = tuple[int, int]  # X's and O's

_MOST_TURNS = 3 * STANDARD.width  # that one node takes. Any more, and it is a loop over many nodes


class Trail:
    """The boards that one search evaluates."""

    def __init__(self, root: Board) -> None:
        self._root = root
        self._boards: list[Board] = []
        self._stones: list[Stones] = []
        self._forks: list[Fork] = []  # from the board before
        self._stack: list[FrameType] = []
        self._lines: list[tuple[int, ...]] = []
        self._fork_plies: list[int] = []

    def add(self, board: Board, stones: Stones, stack: list[FrameType]) -> None:
        """`stack` has the calls that are under way, outermost first."""
        shared = 0
        for now, before in zip(stack, self._stack, strict=False):
            if now is not before:
                break
            shared += 1
        self._forks.append((shared, stack[shared - 1].f_code if shared else None))
        self._boards.append(board)
        self._stones.append(stones)
        self._stack = stack

    def only_piles_up(self, stones: Stones, stack: list[FrameType]) -> bool:
        """Whether this board keeps all of the last one's stones, with the search no deeper."""
        if not self._stones or stones == self._stones[-1] or len(stack) > len(self._stack):
            return False
        return all(not old & ~new for old, new in zip(self._stones[-1], stones, strict=True))

    def lines(self) -> list[tuple[int, ...]]:
        """The moves of each board, from the empty one."""
        self._lines = [board.moves for board in self._boards]
        self._fork_plies = self._plies_of_forks()
        self._share_out(self._root, 0, len(self._boards))
        return self._lines

    def _plies_of_forks(self) -> list[int]:
        """For each board, the last ply that its line can have in common with the one before."""
        plies: dict[Fork, int] = {}
        turns: Counter[Fork] = Counter()
        loops: set[Fork] = set()
        for index in range(1, len(self._stones)):
            fork, (x, o), (x_before, o_before) = (
                self._forks[index],
                *self._stones[index - 1 : index + 1],
            )
            most = min(2 * (x & x_before).bit_count(), 2 * (o & o_before).bit_count() + 1)
            plies[fork] = min(most, plies.get(fork, most))
            for other in turns:
                if other[0] > fork[0]:
                    turns[other] = 0
            turns[fork] += 1
            if turns[fork] > _MOST_TURNS:
                loops.add(fork)
        unknown = STANDARD.size
        return [unknown if fork in loops else plies.get(fork, unknown) for fork in self._forks]

    def _share_out(self, node: Board, start: int, end: int) -> None:
        """Divide these boards, which are all below the node, among its moves."""
        side, tried = node.ply % 2, 0
        playable = 0 if node.is_over else STANDARD.playable(node.filled)
        while start < end:
            if self._boards[start].ply == node.ply:
                self._lines[start] = node.moves
            options = playable & self._stones[start][side]
            if options & options - 1:
                options = _leading_to(node, options, self._stones[start])
            stop = start + 1
            while stop < end and self._fork_plies[stop] > node.ply:
                if not (common := options & self._stones[stop][side]):
                    break
                options, stop = common, stop + 1
            if options := options & ~tried or options:
                stone = options & -options
                tried |= stone
                self._share_out(node.play(column_of(stone)), start, stop)
            start = stop


def _leading_to(node: Board, options: int, goal: Stones) -> int:
    """Those of the mover's stones from which legal play goes on to the goal."""
    found = 0
    while options:
        stone = options & -options
        options ^= stone
        if _leads_to(node.play(column_of(stone)), goal):
            found |= stone
    return found


def _leads_to(node: Board, goal: Stones) -> bool:
    if node.is_over or node.filled == goal[0] | goal[1]:
        return (stones_of(node, Player.X), stones_of(node, Player.O)) == goal
    options = STANDARD.playable(node.filled) & goal[node.ply % 2]
    while options:
        stone = options & -options
        options ^= stone
        if _leads_to(node.play(column_of(stone)), goal):
            return True
    return False
