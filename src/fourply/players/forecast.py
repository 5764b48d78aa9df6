"""Estimating what a deep search will cost, before it starts.

Random games measure the full game tree (Knuth's estimator). Shallow trials of the real search then
show its speed, and the power of the tree's size that it visits: 1 for minimax, and about a half
for well-ordered alpha-beta. Expect the right order of magnitude, and no more.
"""

from __future__ import annotations

import random
from dataclasses import dataclass
from itertools import accumulate
from math import exp, log
from time import perf_counter

from fourply.engine.backends import is_compiled
from fourply.game.board import Board
from fourply.players.searcher import Searcher
from fourply.search.limits import Limits

_GAMES = 100
_TRIAL_SECONDS = 0.15  # trials deepen until one takes this long
_BASELINE = 4  # plies; even, because alpha-beta grows unevenly between odd and even depths
_LARGEST_LOG = 300  # keeps hopeless estimates inside a float

# Searches whose full tree is no larger than this take a minute or so at most, and little memory.
_SMALL_TO_RECORD, _SMALL_FOR_PYTHON, _SMALL_FOR_KERNELS = 10_000, 200_000, 10**12


@dataclass(frozen=True)
class Cost:
    depth: int
    nodes: float
    seconds: float


def forecast(searcher: Searcher, board: Board, depth: int) -> list[Cost]:
    """The cost at each depth up to `depth`, or nothing where the search is plainly small."""
    depth = min(depth, board.width * board.height - board.ply)
    if len(board.legal_moves) ** depth <= _small(searcher, board):
        return []
    costs = _trials(searcher, board, depth)
    sizes = [log(size) for size in _tree_sizes(board, depth)]
    last = costs[-1]
    earlier = costs[max(0, last.depth - 1 - _BASELINE)]
    spread = sizes[last.depth] - sizes[earlier.depth]
    power = min(1, max(0, log(last.nodes / earlier.nodes) / spread)) if spread else 1
    for deeper in range(last.depth + 1, depth + 1):
        growth = exp(min(power * (sizes[deeper] - sizes[last.depth]), _LARGEST_LOG))
        costs.append(Cost(deeper, last.nodes * growth, last.seconds * growth))
    return costs


def _small(searcher: Searcher, board: Board) -> int:
    if searcher.algorithm == "engine" and is_compiled(board.geometry):
        return _SMALL_FOR_KERNELS
    return _SMALL_TO_RECORD if searcher.trace else _SMALL_FOR_PYTHON


def _trials(searcher: Searcher, board: Board, depth: int) -> list[Cost]:
    searcher.search(board, Limits(1))  # loads or compiles the kernels, which must not be timed
    costs: list[Cost] = []
    for shallow in range(1, depth + 1):
        started = perf_counter()
        nodes = searcher.search(board, Limits(shallow)).nodes
        costs.append(Cost(shallow, max(nodes, 1), perf_counter() - started))
        if costs[-1].seconds > _TRIAL_SECONDS:
            break
    return costs


def _tree_sizes(board: Board, depth: int) -> list[int]:
    """The nodes of the full tree, cut off at each depth from 0."""
    chance = random.Random(0)
    levels = [_GAMES] + [0] * depth
    for _ in range(_GAMES):
        position, lines = board, 1
        for ply in range(1, depth + 1):
            if position.is_over:
                break
            lines *= len(position.legal_moves)
            levels[ply] += lines
            position = position.play(chance.choice(position.legal_moves))
    return [total // _GAMES for total in accumulate(levels)]
