import json
import re
import shlex
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from coursework import CORRECT, EVALUATION, SEARCH, write_tree

import fourply as fp

SEED = "918273645546372819"


def run_commands_in(fourply, page):
    """Each command that a page gives, but for the lab, which runs until it is stopped."""
    lines = re.findall(r"(?m)^fourply (?!lab)(.*)", Path(page).read_text("utf-8"))
    assert lines
    for line in lines:
        outcome = fourply(*shlex.split(line, comments=True))
        assert outcome.status == 0, (line, outcome)


def test_the_untouched_starter_fails_and_says_what_to_do(fourply):
    fourply("kit", "kit")
    outcome = fourply("check", "kit/assignment/connect4.py", "--json")
    findings = json.loads(outcome.out)["findings"]
    assert (outcome.status, len(findings)) == (1, 2)
    assert "eval_fn is not written yet. See part 1" in str(findings)
    assert "ab_minimax is not written yet. See part 2" in str(findings)


@pytest.mark.slow
def test_the_handouts_commands_run_on_the_completed_starter(fourply, monkeypatch):
    fourply("kit", "kit")
    monkeypatch.chdir("kit/assignment")
    starter = Path("connect4.py")
    starter.write_text(starter.read_text() + EVALUATION + SEARCH)
    run_commands_in(fourply, "handout.md")
    assert Path(re.search(r"pip install (.*)", Path("handout.md").read_text())[1]).is_file()


@pytest.mark.slow
def test_the_no_code_assignment_can_be_done_with_its_commands(fourply, monkeypatch):
    fourply("kit", "kit")
    monkeypatch.chdir("kit/no-code")
    run_commands_in(fourply, "handout.md")
    table = re.findall(r"(?m)^\| `(.*)` \| .* \| (\d+) \|$", Path("handout.md").read_text("utf-8"))
    assert {name: int(weight) for name, weight in table} == fp.Heuristic.load("basic").weights
    weights = Path("weights.toml")
    weights.write_text(re.sub(r"(?m)^# (?=my-|\[|patterns)", "", weights.read_text()))
    assert "my-pattern" in fourply("explain", "44553", "--weights", "weights.toml").out


@pytest.mark.slow
def test_the_no_code_target_needs_tuning_and_can_be_met(fourply, monkeypatch):
    fourply("kit", "kit")
    monkeypatch.chdir("kit/no-code")
    handout = Path("handout.md").read_text("utf-8")
    target = int(re.search(r"score (\d+)% or more", handout)[1])
    match = re.search(r"(?m)^fourply (match .*)", handout)[1].split()

    def score():
        return float(re.search(r"([\d.]+)% of the points", fourply(*match).out)[1])

    assert score() < target
    Path("weights.toml").write_text(fp.Heuristic.load("basic").to_toml())
    assert score() >= target


def test_each_handout_sets_up_powershell_without_running_a_script(fourply):
    fourply("kit", "kit")
    handouts = list(Path("kit").glob("*/handout.md"))
    assert len(handouts) == 2
    for handout in handouts:
        text = handout.read_text("utf-8")
        wheel = re.search(r"(?m)^\.venv\\Scripts\\python -m pip install (.*)", text)[1]
        assert handout.with_name(wheel).is_file()
        assert "activate" not in text


def test_students_get_nothing_with_the_seed_in_it(fourply):
    outcome = fourply("kit", "kit", "--seed", SEED, "--json")
    paths = list(map(Path, outcome.json["files"]))
    assert sorted(path for path in Path("kit").rglob("*") if path.is_file()) == paths
    assert [path.name for path in paths if SEED.encode() in path.read_bytes()] == [
        "private-seed.txt"
    ]


def test_the_kit_follows_an_edited_rubric_and_keeps_its_seed(fourply, monkeypatch):
    fourply("kit", "kit")
    monkeypatch.chdir("kit")
    seed, handout = Path("private-seed.txt").read_text(), Path("assignment/handout.md")
    rubric = 'file = "hw3.py"\n[search]\npoints = 60\nallow-inner-nodes = true\n'
    rubric += "[strength]\naccuracy.points = 0\ngames.points = 0\n"
    write_tree(".", {"rubric.toml": rubric, "submissions/ann.py": CORRECT})
    refusal = fourply("kit", ".")
    assert (refusal.status, "hw3.py" in handout.read_text()) == (2, False)
    assert "handout.md" in refusal.err
    assert fourply("kit", ".", "--force").status == 0
    assert "## Grading: 85 points" in handout.read_text()
    assert "| Games |" not in handout.read_text()
    (check,) = set(re.findall(r"(?m)^fourply (check hw3.py.*)", handout.read_text()))
    assert fourply(*check.replace("hw3.py", "assignment/hw3.py").split()).status == 1
    with ZipFile("gradescope.zip") as archive:
        assert tomllib.loads(archive.read("rubric.toml").decode()) == tomllib.loads(rubric)
        assert archive.read("private-seed.txt").decode() == seed


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"kit": ""}, "is a file"),
        ({"kit/README.md": "mine"}, "would replace"),
        ({"kit/rubric.toml": "points = 1"}, "There is no 'points'"),
        ({"kit/private-seed.txt": "12 34"}, "one whole number"),
    ],
)
def test_a_refusal_writes_nothing(fourply, files, message):
    write_tree(".", files)
    refusal = fourply("kit", "kit")
    assert refusal.status == 2
    assert message in refusal.err
    assert {p.as_posix(): p.read_text() for p in Path().rglob("*") if p.is_file()} == files
