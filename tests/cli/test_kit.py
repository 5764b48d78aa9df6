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


def test_the_no_code_handout_prints_only_the_trees_weights_and_follows_its_settings(fourply):
    fourply("kit", "kit")
    handout, settings = Path("kit/no-code/handout.md"), Path("kit/no-code/worksheet.toml")
    table = re.findall(r"(?m)^\| `(.*?)` \|.* (\d+) \|$", handout.read_text("utf-8"))
    assert {name: int(weight) for name, weight in table} == fp.Heuristic.load("basic").weights
    assert "fourply lab --worksheet worksheet.toml" in handout.read_text("utf-8")
    edited = '[tuning]\ngoal = 81\n[[questions]]\nid = "why"\ntext = "Why so?"\npoints = 3\n'
    settings.write_text(edited)
    assert fourply("kit", "kit", "--force").status == 0
    assert settings.read_text() == edited
    assert "81%" in handout.read_text("utf-8")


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


@pytest.mark.slow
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


LINK = "https://example.edu/~ai/four_ply/"


def test_handouts_with_a_link_give_it_and_need_no_terminal(fourply):
    outcome = fourply("kit", "kit", "--link", LINK, "--json")
    assert str(Path("kit/link.txt")) in outcome.json["files"]
    for name in ("assignment", "no-code"):
        text = Path("kit", name, "handout.md").read_text("utf-8")
        assert f"<{LINK}>" in text
        assert not re.search(r"terminal|pip |venv|```|fourply [a-z]", text)


def test_the_kit_keeps_its_link_until_the_file_is_deleted(fourply):
    handout, link = Path("kit/no-code/handout.md"), Path("kit/link.txt")
    fourply("kit", "kit", "--link", LINK)
    link.write_text(link.read_text().replace("~ai", "~cs") + "\n", "utf-16", newline="\r\n")
    assert fourply("kit", "kit", "--force").status == 0
    assert "<https://example.edu/~cs/four_ply/>" in handout.read_text("utf-8")
    link.unlink()
    assert fourply("kit", "kit", "--force").status == 0
    assert "pip install" in handout.read_text("utf-8")


@pytest.mark.parametrize("link", ["", "example.edu", "https://", "https://a.edu/b c", "file:///a"])
def test_a_link_that_students_could_not_open_is_refused(fourply, link):
    outcome = fourply("kit", "kit", "--link", link)
    assert (outcome.status, Path("kit").exists()) == (2, False)
    assert "--link must give one web address" in outcome.err
