from pathlib import Path

import pytest

from fourply import Board, Engine, Heuristic
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player


def test_it_writes_a_file_that_fourply_can_play_too(fourply):
    Path("mine.toml").write_text(
        '[weights]\nthreat = 9\ngap = 4\n[features.gap]\npatterns = ["X^X"]'
    )
    outcome = fourply("export", "mine.toml@depth=3")
    assert outcome.status == 0
    assert "Wrote submission.py" in outcome.out
    bot, engine = make_bot(parse_player("submission.py")), Engine(Heuristic.load("mine.toml"))
    for board in map(Board, ["1", "12", "4453", "7761"]):
        assert bot.choose(board).move == engine.search(board, 3).move


def test_json_and_the_limits(fourply):
    report = fourply("export", "cells@nodes=500,seconds=0.5", "-o", "a.py", "--json").json
    limits = {"depth": None, "nodes": 500, "seconds": 0.5}
    assert report == {"file": "a.py", "player": "cells@nodes=500,seconds=0.5", **limits}
    assert "DEPTH = None\nNODES = 500\nSECONDS = 0.5\n" in Path("a.py").read_text()


def test_perfect_is_exported_with_its_limit(fourply):
    assert "Numba" in fourply("export", "perfect@seconds=0.5").out
    assert "\nSECONDS = 0.5\n" in Path("submission.py").read_text()


def test_it_overwrites_only_when_asked(fourply):
    Path("submission.py").write_text("mine")
    outcome = fourply("export", "basic")
    assert (outcome.status, Path("submission.py").read_text()) == (2, "mine")
    assert "--force" in outcome.err
    assert fourply("export", "basic", "--force").status == 0
    assert "def agent(" in Path("submission.py").read_text()


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("random", "no heuristic"),
        ("level-7", "strong@depth=5"),
        ("level-10", "asks the solver"),
        ("mine.py", "weights file"),
        ("strnog", "Did you mean 'strong'"),
        ("strong@depth=0", "at least 1"),
    ],
)
def test_what_cannot_be_exported_is_explained(fourply, player, message):
    Path("mine.py").write_text("def eval_fn(board, max_player, player_up):\n    return 0")
    outcome = fourply("export", player)
    assert outcome.status == 2
    assert message in " ".join(outcome.err.split())
    assert not Path("submission.py").exists()
