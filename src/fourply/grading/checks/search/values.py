"""The values that a search is given in place of a real evaluation."""

from __future__ import annotations

import random
from functools import lru_cache
from math import inf

from fourply.grading.checks.cases import Case, LeafValues
from fourply.grading.checks.search.tree import ROOT, CaseTree, tree_of

VAST = 10**20  # more than sys.maxsize. Its multiples are short to write, and differ even as floats.


@lru_cache(maxsize=2048)
def valued_tree(case: Case) -> tuple[CaseTree, list[float]]:
    """The case's tree, and every node's minimax value for the side to move at its root."""
    tree, chance = tree_of(case.moves, case.depth), random.Random(case.salt)
    count = len(tree.leaves)
    values: list[float] = [0] * len(tree.keys)
    for rank, leaf in enumerate(sorted(tree.leaves, key=lambda _: chance.random())):
        values[leaf] = rank - count // 2
    match case.values:
        case LeafValues.TIES:
            best = tree.backed_up(values)[ROOT]
            values = [-1 if value < best else int(chance.random() < 0.2) for value in values]
        case LeafValues.ENDINGS | LeafValues.INFINITE:
            for leaf, ending in tree.endings.items():
                win = inf if case.values is LeafValues.INFINITE else count + 100 - tree.plies[leaf]
                if not ending.drawn:
                    values[leaf] = win if ending.by_max else -win
        case LeafValues.FRACTIONS:
            values = [value / 10**6 for value in values]
        case LeafValues.LOW:
            values = [(value - count) * VAST for value in values]
        case LeafValues.HIGH:
            values = [(value + count) * VAST for value in values]
        case LeafValues.HOPELESS:
            values = [-inf] * len(values)
    return tree, tree.backed_up(values)
