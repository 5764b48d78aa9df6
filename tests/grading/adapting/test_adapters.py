"""Reading an adapter, loading a program behind it, and who is blamed for what."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from coursework import QUICK_RUBRIC, write_tree

from fourply import Board
from fourply.game.errors import GameOverError
from fourply.grading.adapting.adapter import adapted, read_adapter
from fourply.grading.adapting.errors import AdapterError, ImpossibleGridError
from fourply.grading.adapting.grids import LAYOUTS, Descendants, Grids
from fourply.grading.checker import check
from fourply.grading.classroom.rubric import load_rubric
from fourply.grading.kit.autograder import autograde
from fourply.grading.kit.writing import write_kit
from fourply.players.bundle import bundle_of
from fourply.players.user_code import UserCode, UserCodeError
from fourply.support.errors import InputError

HERE = Path(__file__).parent
ADAPTER = (HERE.parents[2] / "examples/adapters/player_class.py").read_text()
PROGRAM = (HERE / "courses/player_class.py").read_text()
RUBRIC = f'adapter = "course.py"\n{QUICK_RUBRIC}'


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def adapter_of(source=ADAPTER):
    Path("course.py").write_text(source)
    return read_adapter("course.py")


def loaded(program, adapter=ADAPTER, files=None, name="game.py"):
    return UserCode(adapted(bundle_of(name, program.encode(), files), adapter_of(adapter)))


def move_of(code, eval_fn=None, moves="12121"):
    """With its own evaluation, a search should block column 1."""
    board, names = Board(moves), code.namespace
    with code.running():
        return names["create_ab_minimax_player"](eval_fn or names["eval_fn"], 2)(board, "O")


def likes_column_6(board, max_player, player_up):
    return int(board[6, 1] == max_player)


@pytest.mark.parametrize(
    ("layout", "x", "o"),
    list(
        zip(
            LAYOUTS, [(5, 1), (0, 1), (1, 5), (1, 0)], [(4, 1), (1, 1), (1, 4), (1, 1)], strict=True
        )
    ),
)
def test_a_grid_is_written_and_read_in_each_layout(layout, x, o):
    grids = Grids(layout, ".", "a", "b")
    grid = grids.written(Board("22"))
    filled = {(i, j): c for i, line in enumerate(grid) for j, c in enumerate(line) if c != "."}
    assert filled == {x: "a", o: "b"}
    assert Descendants(Board()).with_stones(*grids.stones_in(grid)) == Board("22")


@pytest.mark.parametrize(
    ("root", "rows", "error"),
    [
        ("4", ["x......"], ImpossibleGridError),  # the first stone has moved
        ("", ["x......", "o......"], ImpossibleGridError),  # O went first
        ("", ["?......"], ImpossibleGridError),
        ("121212", ["x......", "xo.....", "xo.....", "xoo...."], GameOverError),
        ("121212", ["o......", "x......", "xo.....", "xo.....", "xo....."], GameOverError),
    ],
)
def test_only_legal_play_reaches_a_board(root, rows, error):
    grids = Grids("rows from the top", ".", "x", "o")
    with pytest.raises(error):
        Descendants(Board(root)).with_stones(*grids.stones_in(["." * 7] * (6 - len(rows)) + rows))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("def evaluate(", "def evalute(", r"needs a function evaluate\(student, position\)"),
        ("LAYOUT =", "LAYOUTS =", "needs a line LAYOUT.*LAYOUTS"),
        ("from the top", "top", 'LAYOUT must be one of "rows from the top"'),
        ('"x", "o"', '"x", "x"', "PIECES must be a pair"),
        ('"x", "o"', "X, O", "Write PIECES's value out in full"),
        ('EMPTY = " "', 'EMPTY, OTHER = " ", 1', "Give EMPTY a line of its own"),
        ("FIRST_COLUMN = 1", "AI_PIECE = 2", "AI_PIECE must be one of PIECES"),
        ("FIRST_COLUMN = 1", 'COURSE_FILES = ["../a.py"]', "a list of files beside it"),
        ("FIRST_COLUMN = 1", "FIRST_COLUMN = ", "Python cannot read it.*line 12"),
    ],
)
def test_a_faulty_adapter_is_refused_before_anything_runs(old, new, says):
    with pytest.raises(AdapterError, match=f"course.py: .*{says}"):
        adapter_of(ADAPTER.replace(old, new))


@pytest.mark.parametrize(
    "game",
    [
        "while True:\n    try:\n        column = int(input())\n    except:\n        pass",
        "name = input()\nprint(name)",
        "import pygame\npygame.init()\nwhile 1:\n    for e in pygame.event.get():\n        pass",
        "from tkinter import *\nimport tkinter as tk\nclass A(tk.Tk): pass\nA().mainloop()\nTk()",
        "def main():\n    while True:\n        Player('x', 9).choose([[' '] * 7] * 6)\nmain()",
        "import sys\nsys.exit()",
    ],
)
def test_a_game_at_the_top_level_is_left_out_and_tables_are_not(game):
    table = "WINS = []\ndef fill():\n    WINS.append(1000)\nfill()\n"
    program = PROGRAM.replace("1000", "WINS[0]")
    assert move_of(loaded(f"{program}\n{game}\n{table}")) == 1


def test_any_other_error_at_the_top_level_is_the_students():
    with pytest.raises(UserCodeError, match=r"game\.py, line 1: NameError"):
        loaded(f"size = SIZE\n{PROGRAM}")


def test_the_evaluation_is_replaced_in_a_helper_too_and_then_put_back():
    code = loaded("from players import Player", files={"players.py": PROGRAM.encode()})
    assert [move_of(code, likes_column_6), move_of(code)] == [6, 1]


def test_the_courses_files_take_the_place_of_the_students_copies():
    Path("players.py").write_text(PROGRAM)
    adapter = ADAPTER + 'COURSE_FILES = ["players.py"]\n'
    assert move_of(loaded("from players import Player", adapter, {"players.py": b"1 / 0"})) == 1


def test_a_notebook_is_run_without_its_scratch_cells():
    texts = "%matplotlib inline", PROGRAM, "not Python at all", "1 / 0", "input()"
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": text} for text in texts]}
    assert move_of(loaded(json.dumps(notebook), name="game.ipynb")) == 1


def test_a_program_that_plays_one_piece_is_given_it_on_either_side():
    code = loaded(
        PROGRAM.replace("= mark, ", '= "x", ').replace("if mark ==", 'if "x" =='),
        ADAPTER + 'AI_PIECE = "x"\n',
    )
    assert [move_of(code, moves="12121"), move_of(code, moves="717171")] == [1, 7]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "code", "parts", "says"),
    [
        ("utility", "utilty", "missing-function", 2, "The class Player has no utility. Is it"),
        ("class Player", "class Bot", "missing-function", 2, "game.py has no Player."),
        ("def choose", "def pick", "missing-function", 1, "The class Player has no choose."),
        ("choose(self, rows", "choose(self, rows, n", "missing-function", 1, "other parameters"),
        ("import re", "import re:", "load-error", 2, "game.py, line 2: SyntaxError"),
        ("best, choice = None, None", "best, choice = None", "crash", 1, "game.py, line 29"),
    ],
)
def test_the_students_slips_are_findings(old, new, code, parts, says):
    program = bundle_of("game.py", PROGRAM.replace(old, new).encode())
    (finding,) = check(program, adapter=adapter_of()).findings
    assert (finding.code, len(finding.parts)) == (code, parts)
    assert says in finding.message
    assert "_Program" not in finding.evidence


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("EMPTY =", "import no_such_module\nEMPTY =", "line 11: ModuleNotFoundError"),
        ("choose(position.grid)", "choose(position.rows)", "line 16: AttributeError"),
        ("return rows, player.mark", "return rows, mark", "NameError"),
        ("return rows, player.mark", "return rows", "must return two things"),
        ("return rows, player.mark", "return rows[1:], player.mark", "must be 6 lists of 7"),
    ],
)
def test_the_adapters_slips_are_no_verdict(old, new, says):
    with pytest.raises(AdapterError, match=f"The adapter failed.*{says}.*instructor"):
        check(bundle_of("game.py", PROGRAM.encode()), adapter=adapter_of(ADAPTER.replace(old, new)))


def test_a_rubrics_adapter_is_beside_it():
    write_tree("hw", {"rubric.toml": RUBRIC})
    with pytest.raises(InputError, match=r"rubric\.toml: .*course\.py"):
        load_rubric("hw/rubric.toml")
    write_tree("hw", {"course.py": ADAPTER})
    assert load_rubric("hw/rubric.toml").adapter.settings.evaluation == "Player.utility"


@pytest.mark.slow
def test_a_kit_carries_its_adapter_to_students_and_to_gradescope():
    write_kit("kit")
    write_tree("kit", {"rubric.toml": RUBRIC, "course.py": ADAPTER})
    write_kit("kit", force=True)
    assert [path.name for path in Path("kit/assignment").glob("*.py")] == ["course.py"]
    handout = Path("kit/assignment/handout.md").read_text()
    assert "fourply check connect4.py --adapter course.py" in handout
    assert "eval_fn" not in handout

    with ZipFile("kit/gradescope.zip") as archive:
        archive.extractall("source")
    write_tree(".", {"submission/mine.py": PROGRAM, "results/results.json": '{"score": 0}'})
    autograde(Path("source").resolve())
    search, evaluation, accuracy, *_ = json.loads(Path("results/results.json").read_text())["tests"]
    assert [search["score"], evaluation["score"]] == [search["max_score"], evaluation["max_score"]]
    assert accuracy["score"] > 0

    write_tree("source", {"course.py": ADAPTER.replace("position.grid", "position.rows")})
    with pytest.raises(SystemExit, match="The adapter failed"):
        autograde(Path("source").resolve())
    assert not Path("results/results.json").exists()
