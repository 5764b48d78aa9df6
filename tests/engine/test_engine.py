import pickle
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial

import pytest
from ctrl_c import stopped_by_ctrl_c

import fourply as fp
from fourply.support.executor import cancelled_by

CELLS = fp.Heuristic.load("cells")


@pytest.fixture(autouse=True, params=["compiled", "python"])
def backend(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr("fourply.engine.engine.is_compiled", lambda geometry: False)
    return request.param


# Nodes and leaves. A change here is a change to the search itself, so it must be meant.
@pytest.mark.parametrize(
    ("preset", "board", "limit", "compiled", "python"),
    [
        ("strong", fp.Board(), {"depth": 8}, (4432, 2225), (8874, 4715)),
        ("strong", fp.Board("4453"), {"depth": 7}, (3461, 2176), (4310, 2516)),
        ("strong", fp.Board("4453"), {"nodes": 5000}, (5000, 2911), (5000, 2913)),
        ("cells", fp.Board("44444433"), {"depth": 9}, (41, 25), (59, 36)),
        ("basic", fp.Board("3342", width=6, height=5), {"depth": 8}, (3861, 1834), (6676, 3312)),
        ("cells", fp.Board(width=4, height=4), {"depth": 16}, (23779, 5622), (40733, 8019)),
    ],
)
def test_the_node_signature(backend, preset, board, limit, compiled, python):
    result = fp.Engine(fp.Heuristic.load(preset)).search(board, **limit)
    assert (result.nodes, result.leaves) == (compiled if backend == "compiled" else python)


@pytest.mark.slow
@pytest.mark.parametrize("limit", [{"depth": 9}, {"depth": 13}, {"nodes": 30_000}])
def test_the_whole_result_is_independent_of_earlier_searches(backend, limit):
    board, used = fp.Board("4453"), fp.Engine(CELLS)
    if backend == "python" and "depth" in limit:
        limit = {"depth": limit["depth"] - 5}
    used.search(board, 15 if backend == "compiled" else 9)
    used.search(board, seconds=0.01)
    used.search(fp.Board("12", width=5, height=5), 9)
    used.search(board.play(4), 8)
    assert used.search(board, **limit) == fp.Engine(CELLS).search(board, **limit)


@pytest.mark.parametrize("moves", ["", "4453", "53636665536"])
@pytest.mark.slow
def test_a_deep_search_matches_alphabeta(moves):
    board = fp.Board(moves)
    found = fp.Engine(CELLS).search(board, 8)
    wanted = fp.alphabeta(board, CELLS, 8, order="centre-first")
    assert (found.value, found.line) == (wanted.value, wanted.line)


@pytest.mark.parametrize(
    "limit", [{"nodes": 1}, {"nodes": 5000}, {"nodes": 300_000}, {"seconds": 0.02}]
)
def test_a_limited_search_reports_the_last_depth_it_finished(backend, limit):
    if backend == "python" and limit == {"nodes": 300_000}:  # that many put the kernel in a thread
        limit = {"nodes": 20_000}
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
    with stopped_by_ctrl_c():
        engine.search(board, 42)
    assert engine.search(board, 5).value == 7


def test_a_cancelled_search_stops_and_leaves_the_engine_correct():
    engine, cancelled = fp.Engine(CELLS), threading.Event()
    threading.Timer(0.05, cancelled.set).start()
    with pytest.raises(CancelledError), cancelled_by(cancelled.is_set):
        engine.search(fp.Board(), 42)
    assert engine.search(fp.Board(), 5).value == 7


def test_threads_may_share_an_engine(backend):
    search = partial(fp.Engine(CELLS).search, depth=8 if backend == "compiled" else 5)
    boards = [fp.Board(f"{a}{b}") for a in range(1, 8) for b in range(1, 8)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(search, boards))
    assert together == [search(board) for board in boards]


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
