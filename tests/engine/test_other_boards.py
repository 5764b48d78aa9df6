"""The kernels on boards of two words, and with lines of 3, 5 and 6."""

import random
from unittest.mock import patch

import pytest
from ctrl_c import stopped_by_ctrl_c
from exhaustive import HARD, exhaustive_score, quiet_endgames

import fourply as fp
from fourply.engine.scorer import load_solver
from fourply.engine.scores import last_ply
from fourply.heuristics.catalogue import CATALOGUE
from fourply.kernels.variants import Variant

pytestmark = pytest.mark.slow

# 8×7 fills 64 bits, and 16×7 fills 128.
RULES = [
    *[(8, 7, 4), (9, 7, 4), (10, 7, 4), (8, 8, 4), (4, 16, 4), (16, 7, 4)],
    *[(5, 4, 3), (3, 6, 3), (7, 6, 5), (9, 7, 5), (7, 6, 6), (10, 7, 6)],
]
EVERY_FEATURE = fp.Heuristic(
    {name: (-1) ** number * number for number, name in enumerate([*CATALOGUE, "hook"], 1)},
    {"hook": {"patterns": ["#XO^", "X__X"], "empty-rows": "opposing"}},
)


@pytest.fixture(scope="module")
def solver():
    return fp.Solver(threads=2, book=False, table_mb=1)


def endgames(rules, empties, count):
    width, height, connect = rules
    return quiet_endgames(random.Random(empties), width, height, empties, count, connect)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_solver_and_the_engine_agree_with_plain_searches(solver, rules):
    """One test, so that one process compiles each board's kernels."""
    for board in endgames(rules, 9, 10):
        wanted = {column: -exhaustive_score(board.play(column)) for column in board.legal_moves}
        assert solver.analyse(board) == wanted
        assert solver.solve(board) == max(wanted.values())

    to_the_end, engine = fp.Engine(fp.Heuristic({})), fp.Engine(EVERY_FEATURE)
    for board in endgames(rules, 18, 6):
        value, score = to_the_end.search(board, 18).value, solver.solve(board)
        assert value == (score and (fp.WIN - last_ply(board, score)) * (1 if score > 0 else -1))

    for board in endgames(rules, 12, 3) + endgames(rules, rules[0] * rules[1] - 7, 2):
        depth = 3 if len(board.legal_moves) < 11 else 2
        found = engine.search(board, depth)
        wanted = fp.minimax(board, EVERY_FEATURE, depth, order="centre-first")
        assert (found.value, found.line) == (wanted.value, wanted.line)


def test_lines_of_three_on_a_wide_board(solver):
    """Such games never last to a late position, but their ends are always in sight."""
    for board in endgames((8, 7, 3), 52, 3):
        score = solver.solve(board)
        wanted = fp.alphabeta(board, fp.Heuristic({}), last_ply(board, score) - board.ply)
        assert wanted.value == (fp.WIN - last_ply(board, score)) * (1 if score > 0 else -1)
        assert fp.Engine().search(board, 20).value == wanted.value


def test_two_words_give_the_scores_that_one_does():
    with patch("fourply.engine.solver_table.variant_for", return_value=Variant(2, 4, 8)):
        solver = fp.Solver(threads=2, book=False, table_mb=1)
        assert {moves: solver.solve(fp.Board(moves)) for moves in HARD} == HARD


def test_many_wide_boards_are_labelled_as_each_one_is(solver):
    boards = endgames((9, 7, 4), 20, 20)
    for board, labels in zip(boards, solver.analyse_many(boards).tolist(), strict=True):
        scores = solver.analyse(board)
        assert labels == [scores.get(column, -99) for column in range(1, 10)]


def test_a_position_out_of_reach_can_be_stopped(solver):
    board = fp.Board(width=16, height=7)
    load_solver(board.geometry)
    with pytest.raises(fp.TimeLimitError, match="out of reach"):
        solver.solve(board, seconds=0.05)
    with stopped_by_ctrl_c():
        solver.solve(board)
    assert solver.solve(fp.Board([5, 5, 6, 6], width=16, height=7)) == (16 * 7 + 1 - 6) // 2
