"""Monte Carlo tree search: plain UCT, with one random playout for each new node."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from math import inf, log, sqrt
from time import perf_counter

from fourply.game.board import Board, require_unfinished
from fourply.players.bot import Bot, Choice
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec
from fourply.support.classroom import refuse_in_class
from fourply.support.executor import raise_if_cancelled

DEFAULT_NODES = 1000
EXPLORATION = sqrt(2)  # UCB1's constant, for rewards from 0 to 1


@dataclass(slots=True)
class _Node:
    board: Board
    children: list[_Node] = field(default_factory=list)
    visits: int = 0
    points: float = 0  # for the side that moved here: 1 for each win and a half for each draw


class MctsBot(Bot):
    def __init__(self, spec: PlayerSpec, limits: MoveLimits) -> None:
        refuse_in_class("Fourply's own search")
        self.name, self.limits = spec.name, limits.search_for(spec.limits)

    def begin(self, seed: int | None) -> None:
        self._random = random.Random(seed)

    def choose(self, board: Board) -> Choice:
        root = _Node(require_unfinished(board))
        nodes, seconds = self.limits.nodes, self.limits.seconds
        most = nodes or (inf if seconds else DEFAULT_NODES)
        deadline = perf_counter() + (seconds or inf)
        while not root.visits or (root.visits < most and perf_counter() < deadline):
            raise_if_cancelled()
            self._simulate(root)
        best = max(root.children, key=lambda child: (child.visits, child.points))
        return Choice(best.board.moves[-1])

    def _simulate(self, root: _Node) -> None:
        # 1. Select: go down the tree until a node has a move that has not been tried.
        path = [node := root]
        while node.children and len(node.children) == len(node.board.legal_moves):
            path.append(node := _most_promising_child(node))

        # 2. Expand: add one such move.
        tried = {child.board.moves[-1] for child in node.children}
        if untried := [move for move in node.board.legal_moves if move not in tried]:
            path.append(_Node(node.board.play(self._random.choice(untried))))
            node.children.append(path[-1])

        # 3. Play out: finish the game with random moves.
        end = path[-1].board
        while not end.is_over:
            end = end.play(self._random.choice(end.legal_moves))

        # 4. Back up: count the result in every node on the way.
        winner = end.winner
        for node in path:
            node.visits += 1
            node.points += 0.5 if winner is None else winner is not node.board.to_move


def _most_promising_child(parent: _Node) -> _Node:
    """By UCB1: its average result, plus a bonus that shrinks the more it is tried."""
    bonus = EXPLORATION * sqrt(log(parent.visits))
    return max(parent.children, key=lambda c: c.points / c.visits + bonus / sqrt(c.visits))
