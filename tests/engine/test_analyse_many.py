import itertools
import random
import subprocess
import sys

import numpy as np
import pytest
from ctrl_c import stopped_by_ctrl_c
from exhaustive import exhaustive_score, quiet_endgames
from strategies import KERNEL_RULES, random_game

import fourply as fp
from fourply import Board
from fourply.engine import labelling
from fourply.formats.boards.layouts import LAYOUTS

WON_WHEN_FULL = "211131416572345677654327654322345677654321"


def one_by_one(boards):
    solver = fp.Solver(threads=1, table_mb=4)
    return [[solver.analyse(b).get(c, -99) for c in range(1, b.width + 1)] for b in boards]


@pytest.fixture(scope="module")
def solver():
    return fp.Solver(threads=2, table_mb=1)


def test_the_book_a_full_column_a_win_and_a_finished_game(solver):
    boards = [Board(moves) for moves in ("", "111111", "121212", "1212121", "4453", "4435")]
    labels = solver.analyse_many(iter(boards))
    assert (labels.dtype, labels.tolist()) == (np.int8, one_by_one(boards))
    assert labels[0].tolist() == [-2, -1, 0, 1, 0, -1, -2]
    assert (labels[1, 0], labels[2, 0], set(labels[3])) == (-99, 18, {-99})
    assert (solver.analyse_many([]).shape, solver.analyse_many(Board()).shape) == ((0, 7), (1, 7))


@pytest.mark.parametrize(
    ("boards", "layout", "message"),
    [
        (np.zeros((2, 6, 7)), None, "Name the array's layout"),
        ([Board(), Board(width=5)], None, "index 1 is 5x6"),
        ([Board(connect=7)], None, "lines of 3 to 6"),
        (np.zeros((2, 9, 13)), "kaggle", "at most 128"),
    ],
)
def test_what_it_cannot_take(solver, boards, layout, message):
    with pytest.raises(fp.FourplyError, match=message):
        solver.analyse_many(boards, layout)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Assuming that plane 0")
def test_every_layout_equals_analyse(solver, monkeypatch):
    monkeypatch.setattr(labelling, "CHUNK_BOARDS", 50)
    rng = random.Random(3)
    games = [list(random_game(rng, caution=caution)) for caution in (0, 0.9, 1) * 3]
    boards = [board for game in games for board in game if not 7 < board.ply < 15]
    boards += [Board(moves) for moves in ("256653555231", WON_WHEN_FULL, WON_WHEN_FULL[:-1])]
    boards += [board.mirrored() for board in boards[::7]]
    expected = one_by_one(boards)
    assert solver.analyse_many(boards).tolist() == expected
    for layout in LAYOUTS:
        array = fp.to_array(boards, layout).astype(np.float32)
        assert solver.analyse_many(array, layout).tolist() == expected
    assert solver.nodes > 0
    solver.reset()
    assert solver.nodes == 0


@pytest.mark.slow
def test_endgames_equal_exhaustive_search(solver):
    boards = quiet_endgames(random.Random(4), 7, 6, 9, 30)
    for board, row in zip(boards, solver.analyse_many(boards), strict=True):
        assert all(row[c - 1] == -exhaustive_score(board.play(c)) for c in board.legal_moves)


@pytest.mark.slow
@pytest.mark.parametrize("rules", KERNEL_RULES)
def test_every_size_equals_analyse(solver, rules):
    game = list(random_game(random.Random(1), *rules, caution=1))
    boards = [b for b in game if b.is_over or b.geometry.size - b.ply < 22]
    labels = solver.analyse_many(fp.to_array(boards, "signed"), "signed")
    assert labels.tolist() == one_by_one(boards)


@pytest.mark.slow
def test_it_refuses_exactly_the_boards_that_no_game_reaches(solver):
    level, reached = {Board(width=4, height=2)}, set()
    while level:
        reached |= {tuple(fp.to_array(board, "kaggle").flat) for board in level}
        level = {board.play(column) for board in level for column in board.legal_moves}
    for cells in itertools.product((0, 1, 2), repeat=8):
        if cells not in reached and cells.count(1) - cells.count(2) in (-1, 0, 1):
            with pytest.raises(fp.FourplyError):
                solver.analyse_many(np.reshape(cells, (2, 4)), "kaggle")
    assert len(solver.analyse_many(np.reshape([*reached], (-1, 2, 4)), "kaggle")) == len(reached)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [((5, 6), 7, "holds 7"), ((0, 6), 2, "floating"), ((5, 6), 2, "play went on")],
)
def test_a_bad_board_is_named_before_any_search(monkeypatch, cell, value, cause):
    monkeypatch.setattr(labelling, "CHUNK_BOARDS", 4)
    solver = fp.Solver(book=False)
    array = fp.to_array([Board("44455554221")] * 6 + [Board("1212121")], "kaggle")
    array[6][cell] = value
    with pytest.raises(fp.FourplyError, match=f"index 6: .*{cause}"):
        solver.analyse_many(array, "kaggle")
    assert solver.nodes == 0


@pytest.mark.slow
def test_it_can_be_stopped_and_stays_correct(solver):
    easy, endless = [Board("4445555422111")], [Board(width=9, height=6)]
    expected = solver.analyse_many(easy).tolist()
    with stopped_by_ctrl_c():
        solver.analyse_many(endless)
    with pytest.raises(fp.TimeLimitError):
        solver.analyse_many(endless, seconds=0.05)
    assert solver.analyse_many(easy).tolist() == expected == one_by_one(easy)


@pytest.mark.slow
def test_only_analyse_many_loads_its_kernels_and_they_work_from_the_cache():
    best = fp.Solver(book=False).analyse_many(Board("44455554221")).max()
    code = """
import sys, fourply as fp
solver, board = fp.Solver(book=False), fp.Board("44455554221")
print(solver.solve(board), "fourply.kernels.solver.batch" in sys.modules)
print(solver.analyse_many(fp.to_array(board, "mover"), "mover").max())
"""
    assert best == -15
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "-15 False\n-15\n"
