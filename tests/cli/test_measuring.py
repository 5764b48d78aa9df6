from pathlib import Path

import pytest

import fourply as fp


def test_perfect_play_is_wholly_accurate(fourply):
    report = fourply("accuracy", "perfect", "--count", "20", "--json").json
    assert (report["positions"], report["mistakes"]) == (20, [])
    assert report["keeps_outcome"]["share"] == report["best_move"]["share"] == 1


def test_the_solver_confirms_the_worst_mistakes(fourply):
    report = fourply("accuracy", "random", "--count", "200", "--json").json
    assert sum(phase["positions"] for phase in report["phases"].values()) == 200
    assert len(report["mistakes"]) == 5
    for mistake in report["mistakes"]:
        scores = fp.Solver().analyse(fp.Board(mistake["moves"]))
        assert scores[mistake["played"]] < 0 < scores[mistake["best"][0]] == mistake["score"]
    assert report["mistakes"][0]["moves"] in fourply("accuracy", "random", "--count", "200").out


def test_a_users_player_on_a_users_positions(fourply):
    Path("left.py").write_text("def player(board, player):\n    return 3 // (board.ply - 3)")
    Path("mine.txt").write_text("4455\n445\n4453\n1212121\n4455\n")
    outcome = fourply("accuracy", "left.py", "--positions", "mine.txt", "--json")
    report = outcome.json
    assert (report["positions"], report["faults"], report["keeps_outcome"]["share"]) == (2, 1, 0.5)
    assert "Left out 3 of 5" in outcome.err
    assert "ZeroDivisionError" in outcome.err
    assert "5 positions in a row" in fourply("accuracy", "left.py").err


@pytest.mark.slow
def test_fitting_a_users_pattern(fourply):
    Path("mine.toml").write_text('[weights]\ngap = -50\n[features.gap]\npatterns = ["XX_X"]')
    features = ["--features", "mine.toml,Lines Through Stone,winnable_two"]
    report = fourply(
        "fit", *features, "--games", "10", "--depth", "2", "-o", "w.toml", "--json"
    ).json
    fitted = fp.Heuristic.load("w.toml")
    assert list(fitted.weights) == ["gap", "lines-through-stone", "winnable-two"]
    assert fitted.weights == report["weights"]
    assert fitted.weights["gap"] > 0
    assert report["after"]["keeps_outcome"]["share"] > report["before"]["keeps_outcome"]["share"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["fit", "-o", "taken.txt"], "already exists"),
        (["fit", "-o", "w.toml", "--features", "thret"], "Did you mean 'threat'"),
        (["fit", "-o", "w.toml", "--features", ","], "no features"),
        (["fit", "-o", "w.toml", "--games", "3"], "at least 10"),
        (["accuracy", "cells", "--positions", "taken.txt"], "taken.txt, line 2"),
        (["accuracy", "cells", "--positions", "taken.txt", "--games", "1"], "only one"),
    ],
)
def test_bad_input(fourply, arguments, complaint):
    Path("taken.txt").write_text("44\n49\n")
    status, out, err = fourply(*arguments)
    assert (status, out, Path("taken.txt").read_text()) == (2, "", "44\n49\n")
    assert complaint in err
