"""The tutorial and the instructors' guide, followed step by step."""

import re
import shlex
from pathlib import Path

import pytest
from coursework import CORRECT, QUICK_RUBRIC, write_tree, zipped

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (DOCS / page).read_text("utf-8"))


def run_script(fourply, script):
    lines = [shlex.split(line, comments=True) for line in script.splitlines()]
    commands = [words for words in lines if words != ["make", "site"]]  # `make test-site` runs that
    outcomes = [fourply(*words[1:], typed="4\nq\n") for words in commands]
    assert [outcome.status for outcome in outcomes] == [0] * len(outcomes), outcomes
    return [outcome.out for outcome in outcomes]


@pytest.mark.slow
def test_the_tutorial(fourply, monkeypatch):
    fourply("kit", "kit")
    monkeypatch.chdir("kit/assignment")
    file, printed = Path("connect4.py"), []
    for language, text in blocks("tutorial.md"):
        if language == "python":  # a later definition replaces an earlier one
            file.write_text(f"{file.read_text()}\n\n{text}")
        elif language == "sh":
            printed += run_script(fourply, text)
        else:
            command, _dots, *shown = text.splitlines()
            outcome = fourply(*shlex.split(command)[2:])
            assert outcome.status == 1, outcome
            assert set(shown) <= set(outcome.out.splitlines()), outcome.out
    before, after = (float(n) for n in re.findall(r"(?m)^all .*?([\d.]+)%", "".join(printed)))
    assert after > before


@pytest.mark.slow
def test_the_instructors_guide(fourply):
    files = {"leeann_LATE_101_9001_connect4.py": CORRECT, "raybob_102_9002_connect4.py": CORRECT}
    export = 'Student,ID,Section,Homework 3 (5)\nPoints Possible,,,100\n"Lee, Ann",101,A,\n'
    inputs = {"submissions.zip": zipped(files), "export.csv": export}
    write_tree(".", inputs | {"hw3/rubric.toml": QUICK_RUBRIC})
    for _, script in blocks("instructors.md"):
        run_script(fourply, script.replace("--swiss 10", "--swiss 1"))  # for a class of two
    assert '"leeann","101","",100,100' in Path("grades/grades.csv").read_text()
    assert Path("grades/private-seed.txt").read_text() == Path("hw3/private-seed.txt").read_text()
    assert Path("grades/gradebook.csv").read_text() == export.replace("A,\n", "A,100.00\n")
    assert "leeann" in Path("class.key.csv").read_text()
    assert "leeann" not in Path("class.html").read_text()
    assert Path("grades/summary.html").exists()
