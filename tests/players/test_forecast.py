import pytest

import fourply as fp
from fourply.players.forecast import forecast
from fourply.players.searcher import Searcher

CELLS = fp.Heuristic.load("cells")


def test_small_searches_need_no_trial():
    assert forecast(Searcher(CELLS, "minimax"), fp.Board(), 4) == []
    assert forecast(Searcher(CELLS, "engine"), fp.Board(), 12) == []


def test_a_nearly_full_board_is_small_at_any_depth():
    board = fp.Board("2111314165723456776543276543223456776")
    assert forecast(Searcher(CELLS, "minimax"), board, 1000) == []


def test_minimax_grows_as_perft_does():
    perft = [1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234]
    costs = forecast(Searcher(CELLS, "minimax"), fp.Board(), 8)
    assert [cost.depth for cost in costs] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert costs[-1].nodes == pytest.approx(sum(perft), rel=0.1)


def test_pruning_is_allowed_for():
    plain, pruned = (
        forecast(Searcher(CELLS, name), fp.Board(), 12)[-1] for name in ("minimax", "alphabeta")
    )
    assert 7**6 < pruned.nodes < plain.nodes / 10
