"""Checking, playing and measuring a Python file that was named at start-up."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from fourply.analysis.labelled import standard_set
from fourply.grading.adapting.adapter import read_adapter
from fourply.grading.conventions import Conventions
from fourply.lab.code_task import CodeTask
from fourply.lab.routes import code
from fourply.lab.service import ROUTES, ask
from fourply.lab.state import Lab
from fourply.render.page import filled

ROOT = Path(__file__).parents[2]
FILE = {"file": "file-1"}
# Fourply's search finds every column equal, and plays the first. The file's plays the last.
LEFT_AND_RIGHT = """
def eval_fn(board, max_player, player_up):
    return 0

def create_ab_minimax_player(eval_fn, depth):
    print("depth", depth)
    return lambda board, player: board.legal_moves[-1]
"""


@pytest.fixture
def lab_with(tmp_path, monkeypatch):
    """Starts a lab on a file, and gives a function from a question to its last line."""
    monkeypatch.chdir(tmp_path)
    labs = []

    def start(content, name="mine.py", task=None):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        labs.append(lab := Lab([name], code=task))
        return lambda route, **question: json.loads([*ask(lab, route, json.dumps(question))][-1][0])

    yield start
    for lab in labs:
        lab.close()


@pytest.mark.parametrize("content", [b"", b"def f(:", b"%PDF\0\xff", b"x = '\xe9'\n1 / 0"])
def test_the_lab_starts_whatever_the_file_holds_and_the_check_says_what_is_wrong(lab_with, content):
    answer = lab_with(content)
    assert answer("catalogue")["code"]["files"] == [{"id": "file-1", "name": "mine.py"}]
    assert [card["case"] for card in answer("check", **FILE)["cards"]] == ["load"]


def test_the_starter_is_the_kit_s_and_its_findings_point_at_its_lines(lab_with):
    starter = CodeTask().starter_text()
    kits = filled("grading/kit/templates/starter.py.txt", check="fourply check connect4.py")
    assert starter == kits
    answer = lab_with(starter)
    cases = "search:4:1:distinct:0", "evaluation:4"
    for case, name in zip(cases, ("ab_minimax", "eval_fn"), strict=True):
        (card,) = answer("check", **FILE, case=case)["cards"]
        assert f"{name} is not written yet" in starter.splitlines()[card["line"] - 1]


@pytest.mark.slow
def test_the_cards_are_the_findings_of_the_command(lab_with):
    from fourply.grading.checker import check
    from fourply.players.bundle import read_bundle

    conventions = Conventions(own_win_values=True)
    answer = lab_with(LEFT_AND_RIGHT, task=CodeTask(conventions=conventions))
    shown = answer("check", **FILE, seed=3)
    report = check(read_bundle("mine.py"), seed=3, conventions=conventions)
    found = [card for card in shown["cards"] if card["kind"] == "finding"]
    assert found and not shown["passed"] and shown["output"].startswith("depth ")
    assert [(c["code"], c["message"], c["details"][-1]["text"]) for c in found] == [
        (finding.code, finding.message, finding.rerun) for finding in report.findings
    ]


@pytest.mark.parametrize("name", ["mine.py", "code.py", "my game (1).py"])
def test_a_file_plays_by_its_eval_fn_or_by_its_own_search(lab_with, name):
    answer = lab_with(LEFT_AND_RIGHT, name)
    ids = [player["id"] for player in answer("catalogue")["players"] if player["kind"] == "file"]
    moves = [answer("move", player=id) for id in ids]
    assert [(move["column"], move["output"]) for move in moves] == [(1, ""), (7, "depth 4\n")]


@pytest.mark.parametrize("player", ["file-1", "file-1-search"])
def test_a_fault_shows_only_the_student_s_lines(lab_with, player):
    error = lab_with("import fourply\nfourply.Board().play(9)")("move", player=player)["error"]
    assert error.startswith("mine.py, line 2: NoSuchColumnError")
    assert [line for line in error.splitlines() if "File" in line] == [
        '  File "mine.py", line 2, in <module>'
    ]


@pytest.mark.parametrize(("own_search", "index"), [(False, 0), (True, -1)])
def test_accuracy_counts_the_moves_that_were_best(lab_with, monkeypatch, own_search, index):
    positions = standard_set()[::30]
    monkeypatch.setattr(code, "standard_set", lambda: positions)
    last = lab_with(LEFT_AND_RIGHT)("file-accuracy", **FILE, depth=1, own_search=own_search)
    best = sum(each.board.legal_moves[index] in each.best_moves for each in positions)
    assert last["progress"] == 1
    assert last["accuracy"]["best_move"]["share"] == best / len(positions)


def test_a_line_of_a_notebook_is_counted_in_the_text_that_is_shown(lab_with):
    codes = "a = 1\nb = 2", "def eval_fn(board, max_player, player_up):\n    return 1 / 0"
    cells = [{"cell_type": "code", "source": code} for code in codes]
    answer = lab_with(json.dumps({"cells": cells}), "mine.ipynb")
    (card,) = answer("check", **FILE, case="evaluation:4")["cards"]
    assert answer("file-text", **FILE)["text"].splitlines()[card["line"] - 1] == "    return 1 / 0"


def test_output_is_cut_short(lab_with):
    output = lab_with("print('x' * 10**5)")("check", **FILE)["output"]
    assert output.count("x") == 20_000 and "not shown" in output


def test_the_text_is_read_again_and_a_document_is_refused(lab_with):
    answer = lab_with("é = 1\r\n".encode("utf-16"))
    assert answer("file-text", **FILE) == {"name": "mine.py", "text": "é = 1\n"}
    Path("mine.py").write_bytes(b"%PDF-1.7")
    assert "not plain text" in answer("file-text", **FILE)["error"]


def test_an_adapter_travels_in_json_and_lets_a_course_s_program_play(lab_with):
    task = CodeTask(adapter=read_adapter(ROOT / "examples/adapters/player_class.py"))
    assert CodeTask.from_json(task.to_json()) == task
    program = (ROOT / "tests/grading/adapting/courses/player_class.py").read_text()
    answer = lab_with(program, task=task)
    for player in ("file-1", "file-1-search"):
        assert answer("move", moves="12121", player=player)["column"] == 1


def test_no_request_runs_or_reads_a_file_that_was_not_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')  # secret"
    for name, text in {"mine.py": "", "other.py": trap, "file-2": trap}.items():
        Path(name).write_text(text)
    Path("w.toml").write_text("[weights]\nthreat = 1\n")
    names = "other.py", str(tmp_path / "other.py"), "other.py-search", "file-2-search", trap[:100]
    needed = {"heuristic": {}, "depth": 1}
    tried = set()
    with closing(Lab(["mine.py", "w.toml"])) as lab:
        for route in ROUTES.values():
            fields = getattr(route.question_type, "model_fields", {})
            for key in {"file", "player", "opponent"} & fields.keys():
                tried.add(route.name)
                rest = {name: value for name, value in needed.items() if name in fields}
                questions = [{key: name} for name in (*names, "file-3")]
                questions += [{key: "file-1", extra: trap} for extra in ("source", "code", "text")]
                for question in questions:
                    *_, reply = ask(lab, route.name, json.dumps(rest | question))
                    assert reply.status == 422, (route.name, question)
        assert next(ask(lab, "file-text", '{"file": "file-2"}')).status == 422
    assert tried >= {"check", "file-accuracy", "file-text", "move", "trial"}
    assert not Path("ran").exists()
