import pickle
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import pytest
from ctrl_c import stopped_by_ctrl_c
from exhaustive import HARD, exhaustive_score, quiet_endgames
from hypothesis import given
from strategies import KERNEL_RULES, games

import fourply as fp
from fourply.engine.scorer import load_solver
from fourply.engine.scores import last_ply

ZERO = fp.Heuristic({})


@pytest.fixture(scope="module")
def solver():
    """One for every size, with the smallest table, where a false match would be likeliest."""
    return fp.Solver(threads=1, book=False, table_mb=1)


@pytest.mark.parametrize(
    ("moves", "score"),
    [("4455", 18), ("4453", -2), ("44455554221", -15), ("226744515337", 7), ("1212121", -18)],
)
def test_the_scores_in_the_conventions(moves, score):
    assert fp.Solver().solve(fp.Board(moves)) == score


def test_a_win_with_the_last_cell(solver):
    board = fp.Board("211131416572345677654327654322345677654321")
    assert (solver.solve(board), solver.analyse(board), solver.principal_line(board)) == (
        -1,
        {},
        (),
    )


@given(games(KERNEL_RULES))
def test_the_ends_of_games_match_exhaustive_search(solver, game):
    for board in game:
        if board.width * board.height - board.ply <= 8 or board.is_over:
            assert solver.solve(board) == exhaustive_score(board)


@pytest.mark.parametrize("count", [2, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("width", "height", "_"), [r for r in KERNEL_RULES if r[0] * r[1] > 12])
def test_every_answer_matches_exhaustive_search(solver, width, height, _, count):
    for board in quiet_endgames(random.Random(width), width, height, count, 8):
        wanted = {column: -exhaustive_score(board.play(column)) for column in board.legal_moves}
        score = max(wanted.values())
        assert solver.outcome(board) == (score > 0) - (score < 0)
        assert solver.solve(board) == score
        assert solver.analyse(board) == wanted
        best = [column for column in wanted if wanted[column] == score]
        assert solver.best_move(board) == min(best, key=lambda c: abs(2 * c - width - 1))
        end = reduce(fp.Board.play, solver.principal_line(board), board)
        assert exhaustive_score(end) * (-1) ** (end.ply - board.ply) == score
        assert end.ply == last_ply(board, score)


@pytest.mark.parametrize(("width", "height"), [(7, 6), (6, 7), (7, 5), (9, 4), (10, 3), (4, 9)])
@pytest.mark.slow
def test_the_engine_searched_to_the_end_agrees(solver, width, height):
    engine = fp.Engine(ZERO)
    for board in quiet_endgames(random.Random(height), width, height, 21, 12):
        value, score = engine.search(board, 21).value, solver.solve(board)
        assert value == (score and (fp.WIN - last_ply(board, score)) * (1 if score > 0 else -1))


# Published by John Tromp and Christophe Steininger.
@pytest.mark.parametrize(
    ("width", "height", "outcome", "last_move"),
    [(4, 4, 0, 16), (5, 4, 0, 20), (6, 4, -1, 24), (7, 4, 0, 28), (5, 5, 0, 25), (4, 7, 0, 28)],
)
def test_small_boards_from_empty(solver, width, height, outcome, last_move):
    board = fp.Board(width=width, height=height)
    assert (solver.outcome(board), last_ply(board, solver.solve(board))) == (outcome, last_move)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_scores_do_not_depend_on_the_threads(threads):
    solver = fp.Solver(threads, book=False, table_mb=1)
    assert {moves: solver.solve(fp.Board(moves)) for moves in HARD} == HARD
    solver.reset()
    assert solver.solve_many(map(fp.Board, HARD)) == list(HARD.values())


def test_callers_threads_may_share_a_solver_across_sizes_and_resets():
    solver = fp.Solver(threads=2, book=False, table_mb=1)
    cases = [(fp.Board(moves), score) for moves, score in HARD.items()]
    cases[::3] = [(fp.Board(width=6, height=4), -1)] * len(cases[::3])

    def solve(case):
        solver.reset()
        return solver.solve(case[0])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, cases)) == [score for _, score in cases]


def test_the_node_count_signature():
    """If you meant to change the search or its ordering, put the new count here."""
    solver = fp.Solver(threads=1, book=False, table_mb=8)
    for moves in HARD:
        solver.solve(fp.Board(moves))
    assert solver.nodes == 1_274_610


def test_reset_forgets():
    solver, board = fp.Solver(threads=1, book=False), fp.Board(next(iter(HARD)))
    solver.solve(board)
    first = solver.nodes
    solver.solve(board)
    assert solver.nodes - first < first / 100
    solver.reset()
    solver.solve(board)
    assert solver.nodes == first


def stop_by_time(solver, board):
    with pytest.raises(fp.TimeLimitError):
        solver.analyse(board, seconds=0.05)


def stop_by_ctrl_c(solver, board):
    with stopped_by_ctrl_c():
        solver.solve(board)


def stop_a_batch_by_ctrl_c(solver, board):
    with stopped_by_ctrl_c():
        solver.solve_many([board] * 1000)


def stop_by_progress(solver, board):
    with pytest.raises(ZeroDivisionError):
        solver.solve(board, progress=lambda nodes: nodes / 0)


@pytest.mark.parametrize(
    "stop", [stop_by_time, stop_by_ctrl_c, stop_a_batch_by_ctrl_c, stop_by_progress]
)
def test_a_stopped_solver_is_still_correct(stop):
    solver, threads = fp.Solver(threads=2, book=False), threading.active_count()
    load_solver()
    stop(solver, fp.Board())
    assert threading.active_count() <= threads + 1  # the timer may linger
    assert {moves: solver.solve(fp.Board(moves)) for moves in HARD} == HARD


def test_stopped_searches_do_not_pile_up():
    solver = fp.Solver(threads=1, table_mb=1)
    for _ in range(3):
        stop_by_progress(solver, fp.Board(width=9))
    assert len(solver.scorer.table._searchers) == 1
    assert solver.solve(fp.Board("5566", width=9)) == (54 + 1 - 6) // 2


def test_solves_stopped_again_and_again_leave_only_truth_in_the_table():
    solver = fp.Solver(threads=2, book=False)
    for moves, score in HARD.items():
        for seconds in (0.004, 0.005, 0.006, None):
            try:
                assert solver.solve(fp.Board(moves), seconds=seconds) == score
            except fp.TimeLimitError:
                continue


def test_a_solver_pickles_as_its_settings(solver):
    assert pickle.loads(pickle.dumps(solver)).solve(fp.Board("4455")) == 18


@pytest.mark.parametrize("rules", [{"width": 13, "height": 9}, {"connect": 7}])
def test_other_boards_are_refused_with_the_limit_named(solver, rules):
    cause = "needs lines of 3 to 6" if "connect" in rules else "needs width.*at most 128"
    with pytest.raises(fp.FourplyError, match=cause):
        solver.solve(fp.Board(**rules))


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"table_mb": 10**9}, "too large"),
        ({"table_mb": 0}, "at least 1"),
        ({"threads": 0}, "threads"),
        ({"book": "nowhere.book"}, "nowhere.book"),
    ],
)
def test_bad_settings(settings, complaint):
    with pytest.raises(fp.FourplyError, match=complaint):
        fp.Solver(**settings)
