"""A recorded tree tells the truth about the search and about the real minimax values."""

import operator
from dataclasses import replace
from functools import partial
from math import inf

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import boards

from fourply import Board, Heuristic, alphabeta, minimax

CELLS = Heuristic.load("cells")
SEARCHES = {"minimax": minimax, ">=": alphabeta, ">": partial(alphabeta, cut_on_equal=False)}
HOLDS = {"exact": operator.eq, "upper": operator.le, "lower": operator.ge}

# Few distinct values, because ties are where bounds go wrong.
subtrees = st.recursive(
    st.sampled_from([0, 1, 2, 3, inf, -inf]),
    lambda items: st.lists(items, min_size=1, max_size=3),
    max_leaves=20,
)


def true_value(item, is_max):
    if not isinstance(item, list):
        return item
    return (max if is_max else min)(true_value(child, not is_max) for child in item)


@settings(max_examples=4 * settings().max_examples)
@given(st.lists(subtrees, min_size=2, max_size=4))
def test_bounds_hold_in_any_tree(tree):
    def check(node, item, is_max):
        assert node.is_max == is_max
        assert HOLDS[node.bound](true_value(item, is_max), node.value)
        for child in node.children:
            check(child, item[child.move - 1], not is_max)

    for search in SEARCHES.values():
        root = search(tree, trace=True).tree
        assert root.bound == "exact"
        check(root, tree, True)


@given(boards(rules=[(7, 6, 4), (4, 4, 4), (5, 4, 3)]), st.sampled_from(list(SEARCHES)))
def test_a_trace_is_the_search_that_ran(board, name):
    search = partial(SEARCHES[name], board, CELLS, 3, order="right-to-left")
    result = search(trace=True)
    assert replace(result, tree=None) == search()
    nodes = list(result.tree.walk())
    assert (len(nodes), sum(not node.children for node in nodes)) == (result.nodes, result.leaves)
    for node in nodes:
        depth = 3 - (node.board.ply - board.ply)
        assert HOLDS[node.bound](naive.value(node.board, CELLS, depth, board.to_move), node.value)
        tried = tuple(child.move for child in node.children)
        assert tried + node.pruned == (node.board.legal_moves[::-1] if depth else ())
        assert [child.board for child in node.children] == list(map(node.board.play, tried))


def test_windows_and_cut_offs_in_the_blackboard_tree():
    root = alphabeta([[3, 12, 8], [2, 4, 6], [14, 5, 2]], trace=True).tree
    assert [(n.alpha, n.beta, n.value, n.bound, n.pruned) for n in root.children] == [
        (-inf, inf, 3, "exact", ()),
        (3, inf, 2, "upper", (2, 3)),
        (3, inf, 2, "exact", ()),
    ]


@pytest.mark.parametrize("name", [">=", ">"])
def test_losing_moves_that_come_back_tied_are_marked_as_bounds(name):
    board, zero = Board("445"), Heuristic()
    values = naive.column_values(board, zero, 4)
    assert [column for column, value in values.items() if value == 0] == [3, 6]
    root = SEARCHES[name](board, zero, 4, trace=True).tree
    tied = {child.move: child.bound for child in root.children if child.value == root.value}
    assert list(tied) == [3, 4, 5, 6, 7]
    assert [tied[column] for column in (3, 4, 5, 7)] == ["exact", "upper", "upper", "upper"]
