"""Every position within some plies of a board, each one once."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from copy import copy
from functools import lru_cache
from math import inf
from typing import NamedTuple

from fourply.game.board import Board

ROOT = 0


class EndingKind(NamedTuple):
    """Searches tend to miss all the finished games of one kind."""

    drawn: bool
    by_max: bool  # MAX made the last move
    at_cutoff: bool


class CaseTree:
    """Nodes are numbered ply by ply, so a child comes after all of its parents."""

    def __init__(self, board: Board, depth: int) -> None:
        self.board = board
        self._max_parity = 0
        self.keys, self.plies = [board.key], [0]
        self.node_of = {self.keys[ROOT]: ROOT}
        self.children: dict[int, dict[int, int]] = {}  # of inner nodes, by column
        self.leaves: list[int] = []
        self.endings: dict[int, EndingKind] = {}
        self.finished: dict[int, str] = {}  # each ending's moves
        boards = [board]
        for node, position in enumerate(boards):
            ply = self.plies[node]
            if position.is_over:
                self.endings[node] = EndingKind(position.winner is None, ply % 2 == 1, ply == depth)
                self.finished[node] = "".join(map(str, position.moves))
            if position.is_over or ply == depth:
                self.leaves.append(node)
                continue
            children = self.children[node] = {}
            for column in position.legal_moves:
                after = position.play(column)
                key = after.key
                children[column] = self.node_of.setdefault(key, len(boards))
                if children[column] == len(boards):
                    boards.append(after)
                    self.keys.append(key)
                    self.plies.append(ply + 1)

    def with_turns_swapped(self) -> CaseTree:
        """The same tree for a search in which MAX moves at the root, and then again."""
        swapped = copy(self)
        swapped._max_parity = 1
        return swapped

    def is_max(self, ply: int) -> bool:
        return ply == 0 or ply % 2 == self._max_parity

    def backed_up(self, values: Sequence[float]) -> list[float]:
        """Every node's minimax value, from those of the leaves."""
        result = list(values)
        for node, children in reversed(self.children.items()):
            pick = max if self.is_max(self.plies[node]) else min
            result[node] = pick([result[child] for child in children.values()])
        return result

    def best_moves(self, values: Sequence[float]) -> list[int]:
        return [c for c, child in self.children[ROOT].items() if values[child] == values[ROOT]]

    def bounds(
        self, values: Sequence[float], seen: Collection[int]
    ) -> tuple[list[float], list[float]]:
        """The least and the most that each node can be worth, given only the leaves seen."""
        least, most = [-inf] * len(values), [inf] * len(values)
        for leaf in seen:
            least[leaf] = most[leaf] = values[leaf]
        return self.backed_up(least), self.backed_up(most)

    def proven_moves(self, values: Sequence[float], seen: Collection[int]) -> list[int]:
        """The moves that are best whatever the unseen leaves hold."""
        least, most = self.bounds(values, seen)
        moves = self.children[ROOT]
        return [
            column
            for column, child in moves.items()
            if all(least[child] >= most[other] for other in moves.values() if other != child)
        ]

    def needs(self, values: Sequence[float], ending: EndingKind) -> bool:
        """Whether no move can be proven without evaluating a finished game of this kind."""
        others = [leaf for leaf in self.leaves if self.endings.get(leaf) != ending]
        return not self.proven_moves(values, others)

    def lines(self) -> list[str]:
        """For each node, the moves of one way to it from the root."""
        lines = {ROOT: ""}
        for node, children in self.children.items():
            for column, child in children.items():
                lines.setdefault(child, f"{lines[node]}{column}")
        return list(lines.values())

    def path(self, line: str) -> list[int] | None:
        """The nodes from the root along these moves, if they stay in the tree."""
        nodes = [ROOT]
        try:
            for column in line:
                nodes.append(self.children[nodes[-1]][int(column)])
        except KeyError:
            return None
        return nodes


@lru_cache(maxsize=512)
def tree_of(moves: str, depth: int) -> CaseTree:
    return CaseTree(Board(moves), depth)
