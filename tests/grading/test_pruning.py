"""The judge of pruning, against every mixture of the valid ways to write alpha-beta."""

import operator
import random
from itertools import product
from math import inf

import pytest

from fourply.grading.checks.cases import Case, LeafValues
from fourply.grading.checks.positions import narrow_position
from fourply.grading.checks.search.pruning import needless_evaluation
from fourply.grading.checks.search.trial import Call, Trial
from fourply.grading.checks.search.values import valued_tree

STYLES = list(
    product(
        (operator.gt, operator.ge),
        ("soft", "hard", "clamped"),
        ("narrowing", "full", "one below"),
        (False, True),
    )
)


def trial_of(case, passes, failing, root, remembers, passes_window=True):
    tree, values = valued_tree(case)
    chance, calls, exact = random.Random(case.salt), [], {}

    def moves(board):
        return chance.sample(board.legal_moves, len(board.legal_moves))

    def negamax(board, depth, alpha, beta):
        if board in exact:
            return exact[board]
        if depth == 0 or board.is_over:
            calls.append(Call("".join(map(str, board.moves)), board.key, "", ""))
            return values[tree.node_of[board.key]] * (-1) ** (case.depth - depth)
        floor = alpha = alpha if passes_window else -inf
        best = -inf
        for move in moves(board):
            best = max(best, -negamax(board.play(move), depth - 1, -beta, -alpha))
            alpha = max(alpha, best)
            if passes(alpha, beta):
                break
        if remembers and floor < best < beta:
            exact[board] = best
        return {"soft": best, "hard": alpha, "clamped": min(alpha, beta)}[failing]

    top, choice = -inf, None
    for move in moves(tree.board):
        alpha = {"narrowing": top, "full": -inf, "one below": top - 1}[root]
        value = -negamax(tree.board.play(move), case.depth - 1, -inf, -alpha)
        if value > top:
            top, choice = value, move
    return Trial(case, tree, values, calls, choice, str(choice), None)


def case_for(seed):
    width, depth = ((4, 5), (3, 6), (4, 6))[seed % 3]
    return Case(narrow_position(random.Random(seed), width), depth, LeafValues.DISTINCT, seed)


@pytest.mark.parametrize(
    "seeds", [range(2), pytest.param(range(2, 60), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_no_valid_style_is_faulted(seeds):
    for case, style in product(map(case_for, seeds), STYLES):
        trial = trial_of(case, *style)
        assert trial.move in trial.proven_moves
        assert needless_evaluation(trial) is None, (case, style)


def test_every_style_is_faulted_without_its_window():
    for style in STYLES:
        trials = (trial_of(case_for(seed), *style, passes_window=False) for seed in range(9))
        assert any(map(needless_evaluation, trials)), style
