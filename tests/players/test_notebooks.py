import json

import pytest
from user_programs import first_move, notebook, playing, write

from fourply.players.bundle import bundle_of
from fourply.players.user_code import UserCode, UserCodeError

EVAL = "def eval_fn(board, max_player, player_up):\n    return 1\n"


def run(*cells):
    return UserCode(bundle_of("n.ipynb", notebook(*cells).encode())).namespace


@pytest.mark.parametrize(
    "cell",
    [
        "%matplotlib inline\n!pip install it's\nx = 3",
        "pip install numpy\nx = 3",
        "files = !ls\nhere = %pwd\nx = 3",
        "len?\n??len\nstr.join??\nx = 3",
        "if True:\n    !ls\nx = 3",
        "!echo a \\\n  b (\nx = 3",
        "%%time\nx = 3",
        "# timed\n%%capture out\nx = 3",
        "%time x = 3",
        "x = %time 1 + 2",
        "x = (10\n% 7)",
        "x = 10 \\\n% 7",
        "x = (1\n!= 2) + 2",
        "x = '''\n%a\n!b\n'''.count('\\n') * ('''\n%a''' == '\\n%a')",
        "s = '(#'  # it's (\n%ls\nx = 3  # why?",
        "  x = 3",
        "y = 1\r\nx = 3\r\n",
    ],
)
def test_magics_are_skipped_and_python_is_not(cell):
    assert run(cell)["x"] == 3


def test_a_cell_in_another_language_is_skipped():
    assert run("x = 3", "%%bash\nx=4")["x"] == 3


def test_format_3():
    sheets = [{"cells": [{"cell_type": "code", "input": ["x = 1\n", "x += 2"]}]}]
    content = json.dumps({"worksheets": sheets, "nbformat": 3}).encode()
    assert UserCode(bundle_of("n.ipynb", content)).namespace["x"] == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_is_known_by_its_content(encoding):
    assert UserCode(bundle_of("n.py", notebook("x = 3").encode(encoding))).namespace["x"] == 3


def test_text_in_any_script():
    content = json.dumps(json.loads(notebook("!ls\nx = '四\u2028😀'")), ensure_ascii=False)
    assert UserCode(bundle_of("n.ipynb", content.encode())).namespace["x"] == "四\u2028😀"


def test_large_outputs_do_not_count():
    content = json.loads(notebook("x = 3"))
    content["cells"][0]["source"] = "A" * 5_000_000
    assert UserCode(bundle_of("n.ipynb", json.dumps(content).encode())).namespace["x"] == 3


@pytest.mark.parametrize(
    ("text", "told"),
    [(notebook("x = 1")[:60], "is a damaged notebook, from line"), ('{"a": 1}', "is not a note")],
)
def test_a_damaged_notebook_says_so(text, told):
    with pytest.raises(UserCodeError, match=rf"^n\.ipynb {told}"):
        UserCode(bundle_of("n.ipynb", text.encode()))


@pytest.mark.parametrize(
    "cells",
    [
        ["%%writefile h.py\nM = 2", "%%writefile -a h.py\nM += 3", "import h\n" + playing("h.M")],
        ["%%writefile submission.py\n" + playing("5")],
        ["%%writefile m.txt\n5", playing("int(open('m.txt').read())")],
    ],
)
def test_writefile_is_honoured(tmp_path, cells):
    assert first_move(write(tmp_path, {"n.ipynb": notebook(*cells)})) == 5
    assert [path.name for path in tmp_path.iterdir()] == ["n.ipynb"]


def test_a_notebook_imports_and_is_imported(tmp_path):
    files = {"m.py": "from n import *", "n.ipynb": notebook("!ls\nimport h", playing("h.M"))}
    assert first_move(write(tmp_path, files | {"h.py": "M = 2"})) == 2


def test_an_error_names_the_cell_and_its_line(tmp_path):
    path = write(tmp_path, {"n.ipynb": notebook("x = 1", "%%time\n!ls\n" + playing("1 / 0"))})
    with pytest.raises(UserCodeError, match=r"n\.ipynb, cell 3, line 4: ZeroDivisionError"):
        first_move(path)


@pytest.mark.parametrize(
    "scratch",
    [
        "import not_installed",
        "name = input()",
        "exit()",
        "some notes, not code",
        "def unused(:",
        "def ask():\n    while True:\n        try: return input()\n        except: pass\nask()",
        "def play(f):\n    while True: f(0, 0, 0)\nresult = play(eval_fn)\nprint(result)",
        "class G:\n    def best(self, alpha, beta): pass\ng = G()\nwhile True: g.best(0, 1)",
        "while True:\n    for player in 'XO': eval_fn(0, 0, player)",
    ],
)
def test_scratch_work_costs_nothing(scratch):
    assert run(EVAL, scratch + "\nx = 2", "x = 3")["x"] == 3


def test_what_the_functions_need_is_never_scratch():
    cells = EVAL, "T = {}\nfor n in (1, 2):\n    T[n] = eval_fn(0, 0, 0)", playing("T[2]")
    assert run(*cells)["player"](0, 0) == 1
    game = "class G:\n    def ask(): input()\n    def set_up(): G.size = 7\nG.set_up()"
    assert run(game)["G"].size == 7
    made = run(EVAL, "def make(f): return f", "player = make(eval_fn)")
    assert made["player"] is made["eval_fn"]


def test_a_wanted_function_that_is_not_python_is_an_error():
    with pytest.raises(UserCodeError, match="cell 3, line 1: SyntaxError"):
        run(EVAL, "def eval_fn(:")


def test_a_later_error_tells_of_the_cell_that_failed(tmp_path):
    path = write(tmp_path, {"n.ipynb": notebook("M = 1 / 0", playing("M"))})
    with pytest.raises(UserCodeError, match=r"(?s)NameError.*earlier: .*cell 2, line 1: ZeroDiv"):
        first_move(path)
