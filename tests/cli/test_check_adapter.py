import json
import shlex
from pathlib import Path

import pytest
from coursework import QUICK_RUBRIC, write_tree

TESTS = Path(__file__).parents[1]
ADAPTER = (TESTS.parent / "examples/adapters/player_class.py").read_text()
PROGRAM = (TESTS / "grading/adapting/courses/player_class.py").read_text()

pytestmark = pytest.mark.slow


def test_a_findings_command_fails_again_in_the_courses_words(fourply):
    write_tree(".", {"a course.py": ADAPTER, "game.py": PROGRAM.replace("best if", "-best if")})
    outcome = fourply("check", "game.py", "--adapter", "a course.py", "--json")
    finding = json.loads(outcome.out)["findings"][0]
    again = fourply(*shlex.split(finding["rerun"])[1:])
    assert again.status == 1
    assert finding["code"] in again.out
    assert "eval_fn" not in again.out


def test_a_broken_adapter_gives_nobody_a_mark(fourply):
    files = {
        "rubric.toml": f'adapter = "course.py"\n{QUICK_RUBRIC}',
        "course.py": ADAPTER.replace("position.grid", "position.rows"),
        "class/ann/connect4.py": PROGRAM,
    }
    write_tree(".", files)
    fourply("grade", "class", "--rubric", "rubric.toml")
    _, row = Path("grades/grades.csv").read_text("utf-8-sig").splitlines()
    assert "The adapter failed" in row
    assert ",0," not in row
