import csv
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from samples import BY_FORM, DIAGRAM, KAGGLE, drawn, replay

from fourply import Board, Solver, parse_position
from fourply.formats.forms import Form

# The second has a full column, the third is over, and the fourth is not legal.
GAMES = "4453\n444444\n1212121\n48\n[]\n"
FIRST_MOVES = [-2, -1, 0, 1, 0, -1, -2]


@pytest.mark.parametrize("command", ["best", "explain", "tree", "solve"])
def test_a_position_is_typed_or_in_a_file_or_piped(fourply, command):
    def board(*arguments, typed=""):
        return Board(fourply(command, *arguments, "--json", typed=typed).json["moves"])

    Path("seen.json").write_text(BY_FORM["pettingzoo"], "utf-16")
    assert board(DIAGRAM) == board("seen.json") == board("-", typed=DIAGRAM) == Board("4453")
    assert board("3342", "--zero-based") == Board("4453")
    assert board(drawn("YR_"), "--first", "yellow") == Board("4453")
    assert board("4 2", "--from", "test-set") == Board("4")


def test_play_starts_from_a_file(fourply):
    Path("start").write_text("3342")
    assert "4453" in fourply("play", "start", "--zero-based", typed="q\n").out


def test_tree_tells_rows_from_a_tree_of_numbers(fourply):
    rows = str(np.reshape(KAGGLE, (6, 7)).tolist())
    assert Board(fourply("tree", rows, "--json").json["moves"]) == Board("4453")
    assert fourply("tree", "[[0,0],[1,2]]", "--json").json["value"] == 1


def test_an_assumption_is_said_beside_the_json(fourply):
    outcome = fourply("explain", drawn("RY_"), "--json")
    assert outcome.json["to_move"] == "X"
    assert "red moved first" in outcome.err


def test_a_file_that_is_named_like_moves(fourply):
    Path("44").write_text("12")
    outcome = fourply("explain", "44", "--json")
    assert (outcome.json["moves"], "write [44]" in outcome.err) == ("12", True)
    assert fourply("explain", "[44]", "--json").json["moves"] == "44"


def test_accuracy_takes_any_form(fourply):
    Path("f").write_text("moves;id\n3344;1\n")
    report = fourply("accuracy", "perfect", "--positions", "f", "--zero-based", "--json").json
    assert report["positions"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("ending", [None, "INVALID", "ERROR", "TIMEOUT"])
def test_reviewing_a_replay(fourply, ending):
    Path("episode.json").write_text(replay([3, 3, 4, 4, 5], ending))
    outcome = fourply("review", "episode.json", "--json")
    assert (outcome.json["moves"], outcome.json["forfeit"]) == ("4455" + "6" * (not ending), ending)
    assert (f"X lost by forfeit ({ending})" in fourply("review", "episode.json").out) == bool(
        ending
    )


@pytest.mark.parametrize("form", Form)
def test_converting_a_file_there_and_back(fourply, form):
    Path("in").write_text(GAMES)
    status, _, err = fourply("convert", "in", "--to", form, "-o", "out")
    assert (status, err.count("Error: in, line 4: Move 2")) == (2, 1)
    back = fourply("convert", "out", "--to", "moves")
    assert [*map(parse_position, back.out.split())] == [
        *map(Board, ["4453", "444444", "1212121", ""])
    ]
    scores = [line.split()[1] for line in fourply("solve", "-f", "out").out.splitlines()]
    assert (scores[0], *scores[2:]) == ("-2", "-18", "1")


def test_converting_one_position(fourply):
    assert fourply("convert", "ddec", "--to", "test-set") == (0, "4453 -2\n", "")
    assert fourply("convert", "4453", "--to", "uci").out == f"{BY_FORM['uci']}\n"
    assert fourply("convert", "", "--to", "kaggle-1k").json["move score"] == FIRST_MOVES
    assert "no order of moves" in fourply("convert", DIAGRAM, "--to", "moves").err


def test_training_data_in_each_kind(fourply):
    Path("in").write_text(GAMES)
    for name in ("a.csv", "a.jsonl", "a.npy"):
        status, out, err = fourply("solve", "--file", "in", "-o", name)
        assert (status, out, err.count("in, line 4")) == (2, "", 1)
    solver, boards = Solver(), [*map(Board, ["4453", "444444", "1212121", ""])]
    expected = [[solver.analyse(board).get(c) for c in range(1, 8)] for board in boards]
    assert (expected[1][3], expected[2], expected[3]) == (None, [None] * 7, FIRST_MOVES)
    scores = [solver.solve(board) for board in boards]

    records = [json.loads(line) for line in Path("a.jsonl").read_text().splitlines()]
    assert [(r["score"], r["scores"]) for r in records] == list(zip(scores, expected, strict=True))
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    cells = [[row[f"score_{column}"] for column in range(1, 8)] for row in rows]
    assert [[int(cell) if cell else None for cell in row] for row in cells] == expected
    array = np.load("a.npy")
    assert array["scores"].tolist() == [[-99 if s is None else s for s in r] for r in expected]
    assert array["score"].tolist() == [int(row["score"]) for row in rows] == scores
    assert array["board"][0].ravel().tolist() == records[0]["board"] == KAGGLE
    assert (array["moves"][0], array["to_move"].tolist()) == (b"4453", [1, 1, 2, 1])
    for name in ("a.csv", "a.jsonl"):
        assert fourply("convert", name, "--to", "moves").out == GAMES.replace("48\n", "")
    assert fourply("solve", "-f", "in", "--to", "csv").out == Path("a.csv").read_text()


def test_a_stop_keeps_the_rows_so_far_and_the_old_file(fourply):
    Path("in").write_text("1212121\n" * 64 + "44\n")
    Path("a.npy").write_text("old")
    line = "solve -f in -o a.npy --force --width 9 --seconds 1 -j 1"
    status, _, err = fourply(*line.split())
    assert (status, Path("a.npy").read_text()) == (2, "old")
    assert "a.npy.partial" in err
    assert np.load("a.npy.partial")["score"].tolist() == [-24] * 64


def test_sizes_may_mix_only_where_the_output_can_hold_them(fourply):
    Path("in").write_text(f"{DIAGRAM}\n\n" + "....\n" * 4 + "\n" + f"{'.' * 12}\n" * 10)
    status, out, err = fourply("solve", "-f", "in")
    assert (status, out.splitlines()[1]) == (2, "[] 0")
    assert "line 13: The solver cannot take" in err
    assert "line 8: The board is 4x4" in fourply("solve", "-f", "in", "--to", "csv").err


def test_a_pipe_of_json_is_answered_line_by_line():
    command = [sys.executable, "-m", "fourply", "solve", "-f", "-", "--to", "jsonl", "-j", "1"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        for _ in range(2):
            print(BY_FORM["kaggle"], file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["score"] == -2
            print('{"board": [', file=process.stdin, flush=True)
            assert "never closed" in process.stderr.readline()
    assert process.returncode == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["review", DIAGRAM], "not the order"),
        (["review", "absent.json"], "Cannot read absent.json"),
        (["best", "bad"], "bad, line 2: Move 2"),
        (["best", "empty"], "empty holds no position"),
        (["best", "many"], "many holds more than one position"),
        (["best", "."], "Cannot read ."),
        (["best", "44", "--from", "digram"], "Did you mean 'diagram'"),
        (["convert", "44", "--to", "pgn"], "The forms are moves"),
        (["convert", "many", "--to", "moves", "-o", "many"], "already exists"),
        (["solve", "44", "--to", "csv"], "--file"),
        (["solve", "-f", "many", "--to", "npy"], "--output"),
        (["solve", "-f", "many", "-o", "a.csv", "--outcome"], "no --outcome"),
    ],
)
def test_bad_input(fourply, arguments, message):
    for name, text in {"bad": "# mine\n48", "empty": "", "many": "44\n45"}.items():
        Path(name).write_text(text)
    status, out, err = fourply(*arguments)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("command", [["convert", "--to", "moves"], ["solve", "--file"]])
@pytest.mark.parametrize(("text", "is_said"), [("", True), ("# none\n", True), ("4453", False)])
def test_a_file_without_positions_is_said_to_be_so(fourply, command, text, is_said):
    Path("given.txt").write_text(text)
    assert ("given.txt holds no position" in fourply(*command, "given.txt").err) is is_said
