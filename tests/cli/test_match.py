import re
from collections import Counter
from pathlib import Path

import pytest

from fourply import Board
from fourply.arena.statistics.sprt import Sprt

UNEVEN = "match", "cells@depth=4", "random", "--seed", "1"


def test_the_documented_match_is_true(fourply):
    page = (Path(__file__).parents[2] / "docs" / "matches.md").read_text("utf-8")
    line, transcript = re.search(r"(?ms)^\$ fourply (.*?)\n(.*?)^```", page).groups()
    assert fourply(*line.split()).out == transcript


def test_each_opening_is_played_with_both_colours_and_the_tallies_follow(fourply):
    report = fourply("match", "random", "random", "--pairs", "30", "--seed", "1", "--json").json
    a, b = report["players"]
    games, points = report["games"], []
    for game in games:
        end = Board(game["moves"])
        assert end.is_over
        points.append({None: 0.5, "X": game["x"] == a, "O": game["o"] == a}[end.winner])
    assert [(game["x"], game["o"]) for game in games] == [(a, b), (b, a)] * 30
    assert a != b
    assert [g["moves"][:4] for g in games[::2]] == [g["moves"][:4] for g in games[1::2]]
    assert [report[k] for k in ("wins", "draws", "losses")] == list(map(points.count, (1, 0.5, 0)))
    pairs = Counter(map(sum, zip(points[::2], points[1::2], strict=True)))
    assert report["pair_counts"] == [pairs[total] for total in (0, 0.5, 1, 1.5, 2)]


def test_the_reported_seed_repeats_a_match_on_any_number_of_workers(fourply):
    match = "match", "level-1", "random", "--pairs", "12", "--json"
    report = fourply(*match, "--workers", "1").json
    assert fourply(*match, "--workers", "3", "--seed", str(report["seed"])).json == report


def test_the_test_stops_at_the_first_pair_that_decides_it(fourply):
    report = fourply(*UNEVEN, "--sprt", "--pairs", "200", "--json").json
    assert report["sprt"]["verdict"] == "H1"
    assert len(report["games"]) == 2 * report["pairs"] < 200
    out = fourply(*UNEVEN, "--sprt", "--pairs", str(report["pairs"] - 1)).out
    assert "undecided" in out
    assert report["sprt"]["llr"] >= Sprt().thresholds[1]


def test_a_weaker_player_is_rejected(fourply):
    out = fourply("match", "random", "cells@depth=4", "--bounds", "0", "50", "--pairs", "100").out
    assert "H0 accepted: the lead of random is less than 50" in out


def test_forfeits_come_with_their_reasons_and_a_sweep_with_its_bound(fourply):
    Path("bad.py").write_text("def player(board, player):\n    raise KeyError('\\x1b[2J')")
    match = "match", "random", "bad.py", "--pairs", "5", "--seed", "3", "--workers", "1"
    out = fourply(*match).out
    assert "bad.py forfeited 10 games: crash." in out
    assert "KeyError" in out
    assert "\x1b" not in out
    assert "at least +34 (a clean sweep" in out  # 0.549 ** 5 is 0.05, and 54.9% is 34 Elo
    assert "random is stronger." in out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["broken.py"], "broken.py cannot be loaded"),
        (["nobody"], "Unknown player"),
        (["random", "--pairs", "0"], "at least 1"),
        (["random", "--bounds", "5", "0"], "must rise"),
        (["random", "--alpha", "2"], "below 0.5"),
    ],
)
def test_bad_input(fourply, arguments, complaint):
    Path("broken.py").write_text("def player(:")
    status, out, err = fourply("match", "random", *arguments)
    assert (status, out) == (2, "")
    assert complaint in err
