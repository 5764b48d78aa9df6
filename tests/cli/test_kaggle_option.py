from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

NUMPY_AGENT = "import numpy\ndef go(o, c): return numpy.argmin(o.board[:7])"


@pytest.fixture(autouse=True)
def agent(fourply):
    Path("main.py").write_text(NUMPY_AGENT)


def test_without_the_flag_it_plays_with_one_note(fourply):
    outcome = fourply("match", "main.py", "random", "--pairs", "2", "--move-timeout", "99")
    assert (outcome.status, outcome.err.count("main.py may fail on Kaggle")) == (0, 1)
    assert "non-integer-move" not in outcome.out


def test_a_tournament_resumes_only_by_the_same_rules(fourply):
    Path("openings").write_text("44")
    event = "tournament", "main.py", "random", "--openings", "openings", "--store", "s", "--json"
    report = fourply(*event, "--kaggle").json
    assert [game["reason"] for game in report["games"]] == ["non-integer-move"] * 2
    assert "has --kaggle where this has no --kaggle" in fourply(*event).err
    assert fourply(*event, "--kaggle").json == report


@pytest.mark.parametrize(
    "command", ["accuracy main.py --count 1", "play --opponent main.py --side O"]
)
def test_other_commands_take_it(fourply, command):
    assert "Return int(column)" in fourply(*command.split(), "--kaggle").err


@pytest.mark.parametrize("command", ["match main.py random", "accuracy main.py --count 1"])
def test_a_file_that_kaggle_cannot_load_is_refused_before_any_move(fourply, command):
    Path("main.py").write_text(f"HERE = __file__\n{NUMPY_AGENT}")
    outcome = fourply(*command.split(), "--kaggle")
    assert outcome.status == 2
    assert "main.py, line 1: NameError" in outcome.err
