import logging
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import fourply as fp

CELLS = fp.Heuristic.load("cells")


@pytest.mark.parametrize("limit", [{"depth": 9}, {"depth": 13}, {"nodes": 30_000}])
def test_the_whole_result_is_independent_of_earlier_searches(limit):
    board, used = fp.Board("4453"), fp.Engine(CELLS)
    used.search(board, 15)
    used.search(board, seconds=0.01)
    used.search(fp.Board("12", width=5, height=5), 9)
    used.search(board.play(4), 8)
    assert used.search(board, **limit) == fp.Engine(CELLS).search(board, **limit)


@pytest.mark.parametrize("moves", ["", "4453", "53636665536"])
def test_a_deep_search_matches_alphabeta(moves):
    board = fp.Board(moves)
    found, wanted = (
        fp.Engine(CELLS).search(board, 8),
        fp.alphabeta(board, CELLS, 8, order="centre-first"),
    )
    assert (found.value, found.line) == (wanted.value, wanted.line)


@pytest.mark.parametrize(
    "limit", [{"nodes": 1}, {"nodes": 5000}, {"nodes": 300_000}, {"seconds": 0.02}]
)
def test_a_limited_search_reports_the_last_depth_it_finished(limit):
    engine, board = fp.Engine(CELLS), fp.Board("4453")
    limited = engine.search(board, **limit)
    whole = engine.search(board, limited.depth)
    assert (limited.value, limited.line) == (whole.value, whole.line)
    if "nodes" in limit:
        assert limited.nodes == max(limit["nodes"], 8)  # depth 1 always finishes


def test_a_time_limit_ends_early_once_the_win_is_in_sight():
    result = fp.Engine(CELLS).search(fp.Board("4455"), seconds=3600)
    assert (result.move, result.value, result.depth) == (3, fp.WIN - 7, 3)


def test_a_depth_beyond_the_end_of_the_game():
    result = fp.Engine(CELLS).search(fp.Board(width=4, height=4), 10**30)
    assert (result.value, len(result.line)) == (0, 16)


def test_ctrl_c_stops_a_search_and_leaves_the_engine_correct():
    engine, board = fp.Engine(CELLS), fp.Board()
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        engine.search(board, 42)
    assert engine.search(board, 5).value == 7


def test_threads_may_share_an_engine():
    engine = fp.Engine(CELLS)
    boards = [fp.Board(f"{a}{b}") for a in range(1, 8) for b in range(1, 8)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(engine.search, boards))
    assert together == [engine.search(board) for board in boards]


def test_other_boards_fall_back_and_say_so(caplog):
    board = fp.Board("12", width=9, height=11, connect=5)
    with caplog.at_level(logging.WARNING):
        result = fp.Engine(CELLS).search(board, 2)
    assert result.value == fp.minimax(board, CELLS, 2).value
    assert "falls back" in caplog.text


def test_an_engine_pickles_as_its_heuristic():
    assert pickle.loads(pickle.dumps(fp.Engine(CELLS))).search(fp.Board(), 5).value == 7


@pytest.mark.parametrize(
    "limit", [{"depth": 0}, {"depth": 2.5}, {"nodes": 0}, {"seconds": float("nan")}]
)
def test_bad_limits(limit):
    with pytest.raises(fp.FourplyError, match="must be"):
        fp.Engine(CELLS).search(fp.Board(), **limit)


def test_a_plain_function_is_sent_to_alphabeta():
    with pytest.raises(fp.FourplyError, match="alphabeta"):
        fp.Engine(lambda board, max_player, player_up: 0)
