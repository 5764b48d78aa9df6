import re

import pytest

from fourply import FourplyError
from fourply.grading.classroom.rubric import DEFAULT_TEXT, Scale, load_rubric, parse_rubric
from fourply.grading.findings import Code, Part


def test_the_default_prices_every_code_out_of_100_points():
    rubric = load_rubric()
    assert rubric.points == 100
    either = {"load-error", "missing-function", "crash", "timeout", "uses-library-search"}
    evaluation = {"ignores-max-player", "wrong-sign", "not-reflexive", "win-not-dominant"}
    evaluation |= {"not-a-number", "not-deterministic", "no-value-on-some-boards"}
    assert set(rubric.checked[Part.EVALUATION].deductions) == either | evaluation
    assert set(rubric.checked[Part.SEARCH].deductions) == set(Code) - evaluation


def test_what_is_left_out_keeps_its_default():
    rubric, usual = parse_rubric("[Search.deductions]\nno_pruning = 5"), load_rubric()
    deductions = {**usual.checked[Part.SEARCH].deductions, Code.NO_PRUNING: 5}
    assert rubric.checked[Part.SEARCH].deductions == deductions
    assert rubric.strength == usual.strength


def test_a_part_that_is_worth_nothing_is_not_measured():
    settings = parse_rubric("[strength]\naccuracy.points = 0\ngames.points = 0").strength
    assert (settings.positions, settings.levels) == (0, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rubric_saved_on_windows(tmp_path, encoding):
    (tmp_path / "r.toml").write_text(DEFAULT_TEXT, encoding, newline="\r\n")
    assert load_rubric(tmp_path / "r.toml") == load_rubric()


def test_a_rubric_pasted_from_a_word_processor_or_a_web_page():
    rubric = parse_rubric(
        "```toml\ntitle = \u201cHW 3\u201d\n[search.deductions]\nno pruning = 5\n```"
    )
    assert (rubric.title, rubric.checked[Part.SEARCH].deductions[Code.NO_PRUNING]) == ("HW 3", 5)


def test_a_scale_rises_evenly():
    assert [Scale(10, 40, 60).award(p) for p in (0, 40, 45, 60, 100)] == [0, 0, 2.5, 10, 10]
    assert [Scale(10, 50, 50).award(p) for p in (49.9, 50)] == [0, 10]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "no settings"),
        ("version = 2", "version 2 rubric"),
        ("[search]\npoints = 5%", "line 2"),
        ("[serach]", "Did you mean 'search'?"),
        (
            "[search.deductions]\nno-prunning = 1",
            "in [search.deductions]. Did you mean 'no-pruning'",
        ),
        ("search = 50", "search must be a table"),
        ("[search]\npoints = -1", "search.points must be a number"),
        ("[search]\npoints = nan", "search.points must be a number"),
        ("[search]\npoints = true", "search.points must be a number"),
        ('[search]\nallow-inner-nodes = "false"', "true or false"),
        ("[search.deductions]\ncrash = 101", "from 0 to 100"),
        ("[strength.games]\nfull-at = 0.75", "a percentage, such as 75"),
        ("[strength.games]\nzero-at = 90\nfull-at = 80", "at least zero-at"),
        ("[strength.games]\nlevels = [11]", "from 1 to 10"),
        ("[strength.games]\nlevels = []", "a list such as"),
        ("[strength]\ndepth = 2.5", "strength.depth must be a whole number"),
        ('file = "../a.py"', "no spaces or folders"),
        ('[gradescope]\nvisibility = "later"', "one of visible, after_due_date"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(FourplyError, match=rf"r\.toml: .*{re.escape(message)}"):
        load_rubric(tmp_path / "r.toml")
