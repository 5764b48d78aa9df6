"""Explanations, column values, trials, and text in and out."""

from base64 import b64encode
from collections import Counter

import naive
import pytest
from lab_client import position_of, preset, shared_api  # noqa: F401

from fourply import Board, Heuristic
from fourply.analysis.labelled import standard_set
from fourply.arena.match import play_match
from fourply.arena.openings import balanced_openings
from fourply.heuristics.catalogue import CATALOGUE
from fourply.lab import limits
from fourply.players.limits import MoveLimits
from fourply.players.spec import parse_player
from fourply.support.executor import LocalExecutor

DRAWN = {"patterns": ["X^X"], "directions": ["horizontal"], "empty-rows": "odd"}


def test_every_feature_has_something_to_draw(api):
    features = {f["name"]: f for f in api.http.get("api/catalogue").json()["features"]}
    assert list(features) == list(CATALOGUE)
    for feature in features.values():
        assert feature["pictures"] or feature["notes"]
        for picture in feature["pictures"]:
            assert len({len(row) for row in picture}) == 1
            assert all(s in "XO_^#*.=" or s.isdigit() for row in picture for s in row)
    assert features["three-in-a-row-2-ends"]["pictures"] == [[list("_XXX_")]]
    assert features["lines-through-stone"]["pictures"][0][2] == [
        "5",
        "8",
        "11",
        "13",
        "11",
        "8",
        "5",
    ]


def test_the_frequencies_of_the_worked_example_at_weight_zero(api):
    zero = {"weights": dict.fromkeys(preset("basic")["weights"], 0)}
    answer = api.ask("explain", moves="53636665536", heuristic=zero, max_player="X")
    assert {c["feature"]: (c["own"], c["opposing"]) for c in answer["contributions"]} == {
        "middle-column": (0, 0),
        "two-in-a-row-1-end": (2, 0),
        "two-in-a-row-2-ends": (3, 1),
        "three-in-a-row-1-end": (0, 1),
        "three-in-a-row-2-ends": (0, 0),
    }
    assert answer["value"] == 0


def test_a_drawn_pattern_is_counted_lit_and_pictured(api):
    heuristic = {"weights": {"My Gap": 2.5}, "features": {"my_gap": DRAWN}}
    answer = api.ask("explain", moves="446", heuristic=heuristic)
    (seen,), (feature,) = answer["contributions"], answer["features"]
    assert (answer["max_player"], answer["value"], seen["frequency"]) == ("O", -2.5, -1)
    assert (seen["cells"], seen["opposing_cells"]) == ([], [[4, 1], [5, 1], [6, 1]])
    assert (feature["name"], feature["pictures"]) == ("my-gap", [[list("X^X")]])


@pytest.mark.parametrize(
    "board",
    [
        Board("4453"),
        Board("111111"),
        Board("33", width=6, height=5),
        Board([5], width=12, height=10),
    ],
    ids=repr,
)
def test_column_values_are_minimax_values(api, board):
    expected = naive.column_values(board, Heuristic.load("basic"), 3)
    answer = api.ask("values", **position_of(board), heuristic=preset("basic"), depth=3)
    assert {c["column"]: c["value"] for c in answer["columns"]} == expected
    move = api.ask("move", **position_of(board), player="basic", depth=3)
    assert answer["best"] == move["column"]


def test_a_forced_win_is_in_words_and_a_finished_game_has_no_columns(api):
    columns = api.ask("values", moves="4455", heuristic={}, depth=3)["columns"]
    assert [c["text"] for c in columns] == ["0", "0", "X wins in 2", "0", "0", "X wins in 2", "0"]
    assert [c["moves_left"] for c in columns] == [None, None, 2, None, None, 2, None]
    assert api.ask("values", moves="4455663", heuristic={}, depth=3) == {
        "columns": [],
        "best": None,
    }
    assert api.ask("explain", moves="4455663", heuristic={})["text"] == "X has won"


def test_a_trial_plays_the_match_of_the_command_line(api):
    lines = api.lines("trial", heuristic=preset("basic"), depth=2, pairs=12, seed=5)
    progress = [line["progress"] for line in lines]
    assert progress == sorted(progress) and (progress[0], progress[-1]) == (0, 1)
    players = parse_player("basic@depth=2"), parse_player("level-3")
    expected = play_match(*players, MoveLimits(), LocalExecutor(1), pairs=12, seed=5)
    match, accuracy = lines[-1]["match"], lines[-1]["accuracy"]
    assert (match["wins"], match["draws"], match["losses"]) == expected.wins_draws_losses
    lost = next(game for game in expected.games if game.moves == match["lost_game"]["moves"])
    assert match["lost_game"]["side"] == ("O" if lost.result == "X" else "X")
    opening = lost.moves[: match["lost_game"]["opening_plies"]]
    assert tuple(map(int, opening)) in [board.moves for board in balanced_openings(12, 5)]
    assert (lost.x if lost.result == "X" else lost.o) == "level-3"
    for share in (match["points"], accuracy["keeps_outcome"], accuracy["best_move"]):
        assert 0 < share["interval"][0] < share["share"] < share["interval"][1] < 1


def finished_trial(api, heuristic):
    question = {"opponent": "level-3", "depth": 1, "seed": 5}
    last = api.lines("trial", heuristic=heuristic, pairs=12, **question)[-1]
    return last, {**question, "outcomes": last["outcomes"]}


@pytest.mark.slow
def test_outcomes_add_up_to_the_figures_and_show_which_weights_are_better(api):
    last, strong = finished_trial(api, preset("strong"))
    match, accuracy, outcomes = last["match"], last["accuracy"], last["outcomes"]
    assert sum(map(int, outcomes["pairs"])) == 2 * match["wins"] + match["draws"]
    kept = int(outcomes["positions"], 16).bit_count()
    assert kept / accuracy["positions"] == accuracy["keeps_outcome"]["share"]
    _, backwards = finished_trial(api, {"weights": {"threat": -9, "middle-column": -3}})
    for before, after, verdict in ((backwards, strong, "better"), (strong, backwards, "worse")):
        answer = api.ask("compare", before=before, after=after)
        assert answer["match"]["verdict"] == answer["accuracy"]["verdict"] == verdict


TRIAL = {"opponent": "a", "depth": 2, "seed": 1, "outcomes": {"pairs": "024", "positions": "0"}}


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"opponent": "b"}, "opponents differ"),
        ({"depth": 3}, "was 3, and is now 2"),
        ({"seed": 2}, "openings differ"),
        ({"outcomes": {"pairs": "02", "positions": "0"}}, "openings differ"),
        ({"outcomes": None}, "earlier Fourply"),
    ],
)
def test_only_like_trials_are_compared(api, change, told):
    answer = api.ask("compare", before=TRIAL | change, after=TRIAL)
    assert told in answer["why_not"] and answer["match"] is None


def test_the_positions_of_one_game_count_as_one_piece_of_evidence(api):
    games = [position.game for position in standard_set()]
    longest = [game for game, _ in Counter(games).most_common(5)]
    kept = sum(1 << index for index, game in enumerate(games) if game in longest)
    after = TRIAL | {"outcomes": {"pairs": "133", "positions": f"{kept:x}"}}
    answer = api.ask("compare", before=TRIAL, after=after)
    assert answer["match"] == {"verdict": "too-close", "better_in": 2, "worse_in": 1}
    assert answer["accuracy"]["better_in"] == kept.bit_count() > 6
    assert answer["accuracy"]["verdict"] == "too-close"


def test_a_trial_that_is_swept_has_a_finite_interval(api):
    question = {"heuristic": {"weights": {"threat": -9}}, "depth": 1, "opponent": "level-7"}
    points = api.lines("trial", **question, pairs=3)[-1]["match"]["points"]
    assert points["share"] == points["interval"][0] == 0 < points["interval"][1] < 1


def test_a_trial_out_of_time_ends_with_a_problem(api, monkeypatch):
    monkeypatch.setattr(limits, "TRIAL_SECONDS", -1)
    first, last = api.lines("trial", heuristic={}, depth=1)
    assert first["progress"] == 0 and last["code"] == "time-limit"


def read_weights(api, content):
    return api.ask("read-weights", base64=b64encode(content).decode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_weights_come_back_from_their_file(api, encoding):
    own = {**DRAWN, "description": 'Un "écart" <b>\n'}
    heuristic = {"weights": {"threat": 3, "écart": -0.5}, "features": {"écart": own}}
    text = api.ask("write-weights", heuristic=heuristic)["text"]
    assert read_weights(api, text.replace("\n", "\r\n").encode(encoding)) == heuristic


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "no [weights] section"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not valid TOML"),
        (b"[weights]\nthreat = inf", "finite number"),
        (b"[weights]\n" + b"".join(b"[features.f%d]\npatterns='X'\n" % n for n in range(33)), "32"),
    ],
    ids=["empty", "picture", "infinite", "too many patterns"],
)
def test_a_bad_weights_file_is_explained(api, content, told):
    status, _, message = api.refusal("read-weights", base64=b64encode(content).decode())
    assert status == 422 and told in message


@pytest.mark.parametrize("text", ["4453", "1. d1 d2 2. e1 c1", "[4, 4, 5, 3]\r\n"])
def test_a_pasted_game(api, text):
    reading = api.ask("read-position", text=text)
    assert (reading["position"]["moves"], reading["ordered"]) == ("4453", True)


def test_a_pasted_diagram_has_no_order(api):
    reading = api.ask("read-position", text=str(Board("4453")))
    assert (reading["form"], reading["ordered"]) == ("diagram", False)


def test_advice_names_the_page_s_switch(api):
    assert "Turn on “Columns count from 0”" in api.refusal("read-position", text="3302")[2]
    assert api.ask("read-position", text="3302", zero_based=True)["position"]["moves"] == "4413"
