from pathlib import Path
from xml.etree import ElementTree

import pytest

EVAL = "def eval_fn(board, max_player, player_up):\n    "
TEXTBOOK = "[[3,12,8],[2,4,6],[14,5,2]]"


@pytest.mark.parametrize(("algorithm", "leaves"), [("minimax", 16807), ("alphabeta", 3155)])
def test_best_gives_the_conventions_figures(fourply, algorithm, leaves):
    report = fourply("best", "-w", "cells", "-d", "5", "--algorithm", algorithm, "--json").json
    assert (report["move"], report["value"], report["leaves"]) == (2, 7, leaves)
    assert (report["moves"], report["depth"], len(report["line"])) == ("", 5, 5)


def test_best_uses_the_engine_at_depth_8(fourply):
    report = fourply("best", "4453", "--json").json
    assert (report["algorithm"], report["depth"], report["moves"]) == ("engine", 8, "4453")


def test_best_says_a_win_in_words(fourply):
    out = fourply("best", "4455", "--algorithm", "alphabeta").out
    assert "Best move for X: 3" in out
    assert "X wins in 2" in out
    assert "99999" not in out


def test_the_python_fallback_is_announced_beside_clean_json(fourply):
    outcome = fourply("best", "10,10", "--width", "19", "--height", "6", "-d", "2", "--json")
    assert outcome.json["moves"] == "10,10"
    assert outcome.err.count("Python search") == 1


@pytest.mark.parametrize(
    ("expression", "value"),
    [("float('inf')", "inf"), ("-1e999", "-inf"), ("__import__('fractions').Fraction(1, 2)", 0.5)],
)
def test_json_survives_prints_and_unusual_numbers(fourply, expression, value):
    Path("mine.py").write_text(f"print('loading')\n{EVAL}print('leaf')\n    return {expression}")
    outcome = fourply("best", "--eval", "mine.py", "--depth", "1", "--json")
    assert outcome.json["value"] == value
    assert outcome.err.startswith("loading\nleaf\n")


def test_explain_counts_the_conventions_example(fourply):
    report = fourply("explain", "53636665536", "-w", "basic", "--side", "x", "--json").json
    counts = {row["feature"]: (row["own"], row["opposing"]) for row in report["features"]}
    assert counts["two-in-a-row-2-ends"] == (3, 1)
    assert counts["three-in-a-row-1-end"] == (0, 1)
    assert report["value"] == 2 * 1 + 2 * 2 - 5
    assert "Value for O: -1" in fourply("explain", "53636665536", "-w", "basic").out


def test_explain_takes_a_finished_game(fourply):
    assert "X has won, so the result alone" in fourply("explain", "1212121").out


def test_features_include_the_users_own_and_keep_their_text_as_text(fourply):
    Path("mine.toml").write_text(
        '[weights]\n"[bold]gap" = 2\n[features."[bold]gap"]\npatterns = ["X^X"]\n'
        'description = "[/red] :smile: \\u001b[2J"'
    )
    out = fourply("features", "-w", "mine.toml").out
    assert "[bold]gap" in out
    assert "[/red] :smile: \\x1b[2J" in out
    last = fourply("features", "-w", "mine.toml", "--json").json["features"][-1]
    assert (last["weight"], last["picture"]) == (2, ["X ^ X"])


def test_tree_of_numbers(fourply):
    assert "2, 3: pruned" in fourply("tree", TEXTBOOK).out
    assert "pruned" not in fourply("tree", TEXTBOOK, "--algorithm", "minimax").out
    cut = fourply("tree", TEXTBOOK, "--json").json["tree"]["children"][1]
    assert (cut["bound"], cut["alpha"], cut["beta"], cut["pruned"]) == ("upper", 3, "inf", [2, 3])


def test_the_strict_form_searches_on_after_a_tie(fourply):
    assert fourply("tree", "[[3],[3,9]]", "--json").json["leaves"] == 2
    assert fourply("tree", "[[3],[3,9]]", "--strict", "--json").json["leaves"] == 3
    assert "Alpha-beta (>=)" in fourply("tree", "[[3],[3,9]]", "--compare").out


def test_compare_gives_the_conventions_figures(fourply):
    rows = fourply("tree", "--compare", "-w", "cells", "--json").json["leaves"]
    assert [row["minimax"] for row in rows] == [7, 49, 343, 2401, 16807]
    assert (rows[-1]["alphabeta_strict"], rows[-1]["alphabeta"]) == (12286, 3155)
    assert 0 < rows[-1]["engine"] < 3155


def test_a_drawing_replaces_a_file_only_when_forced(fourply):
    path = Path("tree.svg")
    path.write_text("precious")
    assert fourply("tree", "44", "--svg", "tree.svg").status == 2
    assert path.read_text() == "precious"
    assert fourply("tree", "44", "--svg", "tree.svg", "--force").status == 0
    assert ElementTree.parse(path).getroot().tag.endswith("svg")


@pytest.mark.parametrize("command", ["best", "tree"])
def test_a_comparison_from_an_eval_fn_is_a_number_in_json(fourply, tmp_path, command):
    (tmp_path / "mine.py").write_text("def eval_fn(b, m, p):\n    return b.moves[0] == 4")
    outcome = fourply(command, "--eval", "mine.py", "--depth", "2", "--json")
    assert outcome.json["value"] == 1
    assert "true" not in outcome.out
    assert "false" not in outcome.out
