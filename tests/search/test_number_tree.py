"""Searching hand-written trees."""

from math import nan

import pytest

from fourply import FourplyError, Heuristic, alphabeta, minimax


def test_the_blackboard_tree():
    tree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
    plain, pruned = minimax(tree), alphabeta(tree)
    assert (plain.move, plain.value, plain.leaves) == (1, 3, 9)
    assert (pruned.move, pruned.value, pruned.leaves) == (1, 3, 7)


def test_the_two_forms_differ_at_a_tie():
    tree = [[3, 5], [3, 1]]
    assert alphabeta(tree).leaves == 3
    assert alphabeta(tree, cut_on_equal=False).leaves == 4


def test_leaves_may_lie_at_different_depths():
    result = alphabeta([1, [[2, 7], 9], (4,)])
    assert (result.value, result.line, result.depth) == (7, (2, 1, 2), 3)


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ([], r"has \[\]\."),
        ([[1], []], r"has \[\] at branch 2\."),
        ([[1, "2"]], r"has '2' at branch 1\.2"),
        ([nan], "has nan at branch 1"),
    ],
)
def test_a_bad_item_is_located(tree, message):
    with pytest.raises(FourplyError, match=message):
        minimax(tree)


def test_a_tree_that_contains_itself():
    tree = [1]
    tree.append(tree)
    with pytest.raises(FourplyError, match="nested at most"):
        minimax(tree)


@pytest.mark.parametrize("arguments", [{"eval_fn": Heuristic()}, {"depth": 1}])
def test_a_tree_takes_no_eval_fn_and_no_cut_off(arguments):
    with pytest.raises(FourplyError, match="searched whole"):
        alphabeta([[1, 2], [3, 4]], **arguments)
