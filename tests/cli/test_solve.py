import json
import subprocess
import sys
from pathlib import Path

import pytest

from fourply.engine.scores import may_be_out_of_reach
from fourply.game.geometry import geometry_of


def test_the_json_of_a_position(fourply):
    report = fourply("solve", "", "--json").json
    assert (report["score"], report["move"]) == (1, 4)
    assert report["columns"] == {"1": -2, "2": -1, "3": 0, "4": 1, "5": 0, "6": -1, "7": -2}
    assert fourply("solve", "4455", "--outcome", "--json").json["score"] == 1
    assert fourply("solve", "4455", "--line", "--json").json["line"][0] == 3


def test_each_column_in_words(fourply):
    shown = " ".join(fourply("solve").out.split())
    for words in ("X wins in 21 moves", "1 loss in 20 -2", "3 draw 0", "4 win in 21 1"):
        assert words in shown


def test_a_finished_game(fourply):
    report = fourply("solve", "1212121", "--json").json
    assert (report["score"], report["move"], report["columns"]) == (-18, None, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_with_bad_lines(fourply, encoding):
    text = "# mine\r\n4455 18\r\n48\r\n\r\n44455554221\r\n4444444\r\n4 4 5 3"
    Path("f.txt").write_bytes(text.encode(encoding))
    status, out, err = fourply("solve", "--file", "f.txt")
    assert (status, out) == (2, "4455 18\n44455554221 -15\n4453 -2\n")
    assert "f.txt, line 3" in err
    assert "f.txt, line 6: Move 7" in err
    rows = json.loads(fourply("solve", "--file", "f.txt", "--json").out)["positions"]
    assert [(row["line"], row["score"]) for row in rows] == [(2, 18), (5, -15), (7, -2)]


@pytest.mark.slow
def test_a_pipe_is_answered_line_by_line():
    command = [sys.executable, "-m", "fourply", "solve", "--file", "-", "-j", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for answer in (b"4455 18\n", b"1212121 -18\n", b"44455554221 -15\n"):
            process.stdin.write(answer)
            process.stdin.flush()
            assert process.stdout.readline() == answer
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--width", "13", "--height", "9"], "at most 128"),
        (["--table-mb", "99999999"], "too large"),
        (["--no-book", "--seconds", "0.05"], "out of time"),
        (["44", "--file", "f"], "no POSITION"),
        (["--file", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_input(fourply, arguments, complaint):
    status, out, err = fourply("solve", *arguments)
    assert (status, out) == (2, "")
    assert complaint in err


def test_building_using_and_verifying_a_book(fourply):
    size = ["--width", "6", "--height", "4"]
    build = ["book", "build", "-o", "b", "--plies", "2", "--table-mb", "8", *size]
    assert fourply(*build, "--json").json["positions"] == 1 + 3 + 18
    assert "already exists" in fourply(*build).err
    assert fourply("solve", *size, "--book", "b", "--json").json["score"] == -1
    assert fourply("book", "verify", "b", "--json").json["solved"] == 18
    Path("b").write_bytes(Path("b").read_bytes()[:-1])
    assert fourply("book", "verify", "b").status == 1
    status, out, err = fourply("solve", *size, "--book", "b")
    assert (status, out) == (2, "")
    assert "The book b is damaged" in err


@pytest.mark.slow
def test_a_book_for_another_size_is_noted(fourply):
    fourply("book", "build", "-o", "small.book", "--width", "4", "--height", "4", "--plies", "2")
    outcome = fourply("solve", "4455", "--book", "small.book", "--json")
    assert outcome.json["score"] == 18
    assert "a book for 4x4" in outcome.err


def test_a_book_that_is_out_of_reach_is_refused(fourply):
    size = "--width", "9", "--height", "6", "--plies", "1"
    status, _, err = fourply("book", "build", "-o", "b", *size, "--seconds", "0.05")
    assert (status, list(Path().iterdir())) == (2, [])
    assert "out of reach: one position of ply 1 was not solved in 0.05 s, and it needs 5." in err


def test_early_positions_on_a_large_board_come_with_one_warning(fourply):
    Path("in").write_text("5566\n4455\n")
    status, out, err = fourply("solve", "--width", "9", "-f", "in")
    assert (status, out) == (0, "5566 24\n4455 24\n")
    assert err.count("50 empty cells, a position may be out of reach") == 1
    assert "out of reach" not in fourply("solve", "--width", "9", "-f", "in", "--seconds", "9").err


def test_a_quick_win_is_shown_though_another_column_is_out_of_reach(fourply):
    status, out, err = fourply("solve", "121212", "--width", "9", "--seconds", "1")
    assert status == 2
    assert "X wins in 1 move" in out and "Best move for X: 1" in out
    assert out.count("loss in 1") == 7
    assert "These columns are out of reach: 2." in " ".join(err.split())


def test_a_file_that_runs_out_of_time_names_the_line(fourply):
    Path("in").write_text("4455\n\n5\n5566\n")
    status, out, err = fourply("solve", "--width", "9", "-f", "in", "--seconds", "1")
    assert (status, out) == (2, "4455 24\n")
    assert "ran out of time at line 3" in err


@pytest.mark.parametrize(
    ("width", "height", "stones", "warns"),
    [(7, 6, 0, False), (9, 4, 0, False), (14, 3, 0, True), (9, 7, 25, True), (9, 7, 26, False)],
)
def test_which_positions_come_with_a_warning(width, height, stones, warns):
    assert may_be_out_of_reach(geometry_of(width, height, 4), stones) is warns


@pytest.mark.parametrize("command", [("match",), ("tournament", "--store", "s.db")])
def test_perfect_is_warned_of_where_it_cannot_play(fourply, command):
    Path("o.txt").write_text("5\n")
    board = "--width", "9", "--openings", "o.txt", "--pairs", "1"
    run = fourply(*command, "perfect@seconds=0.01", "random", *board)
    assert "With 53 empty cells" in run.err and "level-10 plays on" in " ".join(run.err.split())
