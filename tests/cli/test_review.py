import json
from xml.etree import ElementTree

import pytest

from fourply.engine.errors import TimeLimitError
from fourply.engine.solver import Solver

GAME = "4455667"  # O ignores two in a row on the bottom


def test_the_json_has_every_move(fourply):
    report = fourply("review", GAME, "--json").json
    assert [(p["ply"], p["column"]) for p in report["plies"]] == list(enumerate(map(int, GAME), 1))
    first, careless = report["plies"][0], report["plies"][3]
    assert (first["label"], first["best"], first["reason"], first["after"]) == ("best", 4, None, 1)
    assert (careless["label"], careless["after"]) == ("blunder", -18)
    assert careless["proof"]["kind"] == "double-threat"
    assert (report["decided_by"], report["winner"]) == (4, "X")


def test_the_report_names_the_deciding_move_and_draws_it(fourply, tmp_path):
    status, out, _ = fourply("review", GAME, "--svg", "game.svg")
    assert status == 0
    assert "Move 4, O in column 5, decided it." in out
    assert "×" in next(line for line in out.splitlines() if line.startswith("  draw"))
    titles = [
        found.text for found in ElementTree.parse(tmp_path / "game.svg").iterfind(".//{*}title")
    ]
    assert "Move 4: O in column 5, blunder" in titles
    assert len(titles) == len(GAME) + 1
    assert fourply("review", GAME, "--svg", "game.svg").status == 2


def test_a_flawless_game_has_no_deciding_move(fourply):
    assert "No move changed the outcome." in fourply("review", "44").out


def test_moves_out_of_the_solvers_reach_are_left_out(fourply, monkeypatch):
    analyse = Solver.analyse

    def only_late(self, board, **limits):
        if board.ply < 4:
            raise TimeLimitError("Out of time.")
        return analyse(self, board, **limits)

    monkeypatch.setattr(Solver, "analyse", only_late)
    outcome = fourply("review", GAME, "--json")
    assert [move["ply"] for move in outcome.json["plies"]] == [5, 6, 7]
    assert "leaves out the first 4 moves" in outcome.err
    assert (outcome.json["left_out"], outcome.json["decided_by"]) == (4, None)
    assert "No move after move 4 changed the outcome." in fourply("review", GAME).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([""], "no moves"), (["4444444"], "Move 7"), (["44", "--connect", "7"], "cannot take")],
)
def test_bad_input(fourply, arguments, message):
    status, _, err = fourply("review", *arguments)
    assert status == 2
    assert message in err


def test_no_move_is_said_to_decide_a_game_lost_by_forfeit(fourply):
    replay = json.loads(fourply("convert", "445566", "--to", "kaggle-replay").out)
    replay["steps"].append([{"status": "TIMEOUT"}, {"status": "DONE"}])
    out = " ".join(fourply("review", json.dumps(replay)).out.split())
    assert "(TIMEOUT). Move 4, O in column 5, last changed the outcome." in out
