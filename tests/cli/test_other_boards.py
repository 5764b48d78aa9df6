"""`match`, `tournament` and `fit` on other boards, and from a user's openings."""

import json
import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from entrants import RANDOM
from exhaustive import exhaustive_score, quiet_endgames

import fourply as fp
from fourply.analysis import self_play
from fourply.arena.game import FOUR_IN_A_ROW
from fourply.formats.position_files import read_positions

PLAYERS = "random", "mcts@nodes=2"
WIDE = "--width", "11", "--height", "2", "--connect", "3"
EVENT = "tournament", *PLAYERS, "--store", "s.db"


def end_of(game, report):
    size = {name: report[name] for name in ("width", "height", "connect")}
    return fp.Board(map(int, game["moves"].split(",")), **size)


def refusal(run):
    assert run.status == 2
    return " ".join(run.err.split())


@pytest.mark.slow
def test_a_match_on_a_wide_board(fourply):
    report = fourply("match", *PLAYERS, *WIDE, "--pairs", "3", "--json").json
    assert (report["width"], report["height"], report["connect"], report["pairs"]) == (11, 2, 3, 3)
    for game in report["games"]:
        end = end_of(game, report)
        assert end.is_over
        assert game["result"] == (end.winner or "draw")


@pytest.mark.parametrize("test", [(), ("--sprt",)])
def test_a_tiny_board_plays_the_openings_that_it_has(fourply, test):
    tiny = "match", *PLAYERS, "--width", "2", "--height", "2", "--connect", "3", *test
    # The empty board, one stone, and two stones stacked or side by side.
    assert "on 2x2, 3 in a line: 4 pairs" in fourply(*tiny).out
    assert "has only 4" in refusal(fourply(*tiny, "--pairs", "5"))


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("4453\n12\n334\n4453\n", ()),
        ("name;moves\na;4453\nb;12\nc;334\n", ()),
        ("3342\n01\n223\n", ("--zero-based",)),
    ],
)
def test_a_match_plays_each_of_a_files_openings_once(fourply, text, hints):
    Path("openings.txt").write_text(text)
    games = fourply("match", *PLAYERS, "--openings", "openings.txt", *hints, "--json").json["games"]
    for game, opening in zip(games, ["4453", "4453", "12", "12", "334", "334"], strict=True):
        assert game["moves"].startswith(opening)


def test_every_opening_that_will_not_do_is_named(fourply):
    lines = ['"4453"', '"4444444"', '"1212121"', '"44", "width": 8']
    Path("o.jsonl").write_text("".join(f'{{"moves": {line}}}\n' for line in lines))
    message = refusal(fourply("match", *PLAYERS, "--openings", "o.jsonl"))
    assert "line 1" not in message
    for fault in ("line 2: ", "is full", "line 3: The game is over", "line 4: Its board is 8x6"):
        assert fault in message


@pytest.mark.slow
def test_a_tournament_keeps_its_board(fourply):
    Path("mine.py").write_text(RANDOM)
    event = *EVENT, "mine.py"
    report = fourply(*event, *WIDE, "--json", "--games-csv", "games.csv", "--html", "t.html").json
    ends = [end_of(game, report) for game in report["games"]]
    assert [end.is_over for end in ends] == [True] * 6
    assert "Board 11x2, 3 in a line" in Path("t.html").read_text("utf-8")
    assert [entry.board for entry in read_back("games.csv")] == ends

    with closing(sqlite3.connect("s.db")) as store, store:
        store.execute("DELETE FROM games WHERE x = 'random'")
    assert "--width 11 where this has --width 7" in refusal(fourply(*event))
    assert fourply(*event, *WIDE, "--json").json == report
    assert fourply(*event, *WIDE).out.startswith("Board: 11x2, 3 in a line")


def read_back(path):
    return read_positions(Path(path).read_text("utf-8").splitlines(), width=11, height=2, connect=3)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (("--connect", "7"), "It needs lines of 3 to 6"),
        (("--width", "12", "--height", "12"), "The solver cannot take this board (12x12)"),
        (("--width", "3", "--height", "3"), "too few positions"),
    ],
)
def test_fit_refuses_a_board_that_gives_no_labels(fourply, board, message):
    assert message in refusal(fourply("fit", "-o", "w.toml", "--games", "10", *board))
    assert not Path("w.toml").exists()


@pytest.mark.slow
def test_fit_gives_up_on_a_board_that_is_out_of_reach(fourply, monkeypatch):
    monkeypatch.setattr(self_play, "SECONDS_IN_A_GAME", 0.01)
    monkeypatch.setattr(self_play, "MOST_EMPTIES", 40)
    run = fourply("fit", "-o", "w.toml", "--width", "10", "--height", "4")
    assert "cannot label this board (10x4)" in refusal(run)


@pytest.mark.slow
def test_fit_labels_the_later_positions_of_a_large_board(fourply, monkeypatch):
    monkeypatch.setattr(self_play, "SECONDS_IN_A_GAME", 600)
    fit = "fit", "-o", "w.toml", "--features", "basic", "--games", "15", "--depth", "2"
    assert "16 or more stones on 8x6" in fourply(*fit, "--width", "8").out
    assert "--width 8 --height 6" in Path("w.toml").read_text()
    assert any(fp.Heuristic.load("w.toml").weights.values())


LARGE = "--width", "8", "--height", "7"


@pytest.mark.slow
def test_a_board_of_two_words_is_fitted_measured_and_reviewed(fourply, monkeypatch):
    monkeypatch.setattr(self_play, "MOST_EMPTIES", 28)
    fit = "fit", "-o", "w.toml", "--features", "basic", "--games", "20", "--depth", "2"
    assert "28 or more stones on 8x7" in fourply(*fit, *LARGE).out
    assert fourply("accuracy", "w.toml", "--games", "5", *LARGE).status == 0

    [late] = quiet_endgames(random.Random(1), 8, 7, 10, 1)
    moves = "".join(map(str, late.moves))
    review = fourply("review", moves, *LARGE, "--seconds", "0.05", "--json")
    assert review.json["plies"][-1]["after"] == -exhaustive_score(late)
    assert "The review leaves out the first" in review.err


@pytest.mark.slow
def test_a_programs_clock_does_not_pay_for_compiling_another_board(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import fourply as fp\nENGINE = fp.Engine()\n"
        "def player(board, side): return ENGINE.search(board, 2).move\n"
    )
    cold = os.environ | {"FOURPLY_CACHE_DIR": str(tmp_path / "cache")}
    run = partial(subprocess.check_output, cwd=tmp_path, env=cold)
    run([sys.executable, "-c", "import fourply; fourply.Engine()"])
    match = "match", "bot.py", "random", "--pairs", "1", "--move-timeout", "2", "-j", "1", "--json"
    games = json.loads(run([sys.executable, "-m", "fourply", *match, *LARGE]))["games"]
    assert [game["reason"] for game in games] == [FOUR_IN_A_ROW] * 2
