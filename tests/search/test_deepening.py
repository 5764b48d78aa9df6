"""Deepening under a limit."""

from math import inf, nan

import pytest

from fourply import Board, FourplyError, Heuristic, alphabeta, deepen
from fourply.search import deepening

CELLS = Heuristic.load("cells")
BOARD = Board("4453")


@pytest.mark.parametrize("options", [{}, {"cut_on_equal": False}, {"order": "centre-first"}])
def test_a_node_limit_keeps_the_last_iteration_that_fits(options):
    iterations = [alphabeta(BOARD, CELLS, depth, **options) for depth in (1, 2, 3)]
    needed = sum(result.nodes for result in iterations)
    for limit, expected in ((needed, iterations[2]), (needed - 1, iterations[1])):
        result = deepen(BOARD, CELLS, nodes=limit, **options)
        assert (result.depth, result.value) == (expected.depth, expected.value)
        assert (result.line, result.nodes) == (expected.line, limit)


def test_a_time_limit_stops_in_the_middle_of_an_iteration(monkeypatch):
    leaves = []  # the clock ticks once a leaf
    monkeypatch.setattr(deepening, "perf_counter", lambda: len(leaves))

    def slow(board, *players):
        leaves.append(board)
        return CELLS(board, *players)

    result = deepen(BOARD, slow, seconds=60, depth=6)
    assert (result.leaves, result.depth) == (60, 2)


@pytest.mark.parametrize("limit", [{"nodes": 1}, {"seconds": 1e-9}])
def test_depth_one_always_finishes(limit):
    result = deepen(Board("171717"), CELLS, **limit)
    assert (result.move, result.depth) == (1, 1)


def test_deepening_stops_when_the_board_is_full():
    assert deepen(Board(width=2, height=2), CELLS, nodes=10**6).depth == 4


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ({}, "needs a limit"),
        *[({"nodes": nodes}, "node limit") for nodes in (0, 2.5)],
        *[({"seconds": seconds}, "time limit") for seconds in (0, -1, nan, inf, 10**400, "1")],
    ],
)
def test_bad_limits(limit, message):
    with pytest.raises(FourplyError, match=message):
        deepen(BOARD, CELLS, **limit)
