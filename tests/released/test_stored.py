"""What a release stored opens whole. The lab's part is in tests/lab/test_page_released.py."""

import csv
import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from released_surface import STORED

import fourply as fp
from fourply.cli.app import run
from fourply.engine.book import load_book
from fourply.engine.book_building import first_plies
from fourply.grading.classroom.rubric import load_rubric

UNFINISHED_BOOK = "book build --width 4 --height 4 --plies 3 --table-mb 1 -o stopped.book"
TOURNAMENT = "tournament entries level-1 --seed 1 --store tournament.sqlite --csv now.csv"


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "v1"))


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def stored_games():
    with closing(sqlite3.connect("tournament.sqlite")) as store:
        return store.execute(
            "SELECT round, x, o, number, moves, result, reason FROM games"
        ).fetchall()


@pytest.mark.parametrize("name", ["weights.toml", "fit.toml"])
def test_weights(name):
    written = tomllib.loads(Path(name).read_text("utf-8"))
    assert tomllib.loads(fp.Heuristic.load(name).to_toml()) == written


def test_a_book_answers_without_a_search():
    with_book, without = fp.Solver(1, "4x4.book", 1), fp.Solver(1, False, 1)
    boards = [
        fp.Board([a, b, c], width=4, height=4) for a in (1, 2) for b in (1, 4) for c in (2, 3)
    ]
    assert [with_book.solve(board) for board in boards] == without.solve_many(boards)
    assert with_book.nodes == 0 < without.nodes


def test_an_unfinished_book_resumes_to_the_same_scores(capsys):
    assert run([*UNFINISHED_BOOK.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["resumed"] == 10
    assert Path("stopped.book").read_bytes() == first_plies(load_book("4x4.book"), 3)


def test_a_finished_tournament_gives_the_same_standings():
    assert run(TOURNAMENT.split()) == 0
    assert rows("now.csv") == rows("standings.csv")


def test_an_unfinished_tournament_resumes_with_the_same_games():
    whole = stored_games()
    with closing(sqlite3.connect("tournament.sqlite")) as store, store:
        store.execute("DELETE FROM games WHERE x = 'level-1' OR o = 'left.py'")
    assert 0 < len(stored_games()) < len(whole)
    assert run(TOURNAMENT.split()) == 0
    assert stored_games() == whole


@pytest.mark.parametrize("name", ["rubric.toml", "kit-rubric.toml"])
def test_rubrics(name):
    assert load_rubric(name).title == tomllib.loads(Path(name).read_text("utf-8"))["title"]


@pytest.mark.slow
def test_a_grades_folder_keeps_its_seed_and_its_marks():
    marks, seed = rows("grades/grades.csv"), Path("grades/private-seed.txt").read_text()
    assert run(["grade", "class", "--rubric", "rubric.toml", "--out", "grades"]) == 0
    assert Path("grades/private-seed.txt").read_text() == seed
    for now, then in zip(rows("grades/grades.csv"), marks, strict=True):
        assert then.items() <= now.items()


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_training_data_is_read_back_and_written_the_same(kind):
    assert run(["solve", "--file", f"data.{kind}", "-o", f"now.{kind}"]) == 0
    assert Path(f"now.{kind}").read_bytes() == Path(f"data.{kind}").read_bytes()


def test_training_arrays_keep_their_fields():
    assert run(["solve", "--file", "positions.txt", "-o", "now.npy"]) == 0
    now, then = np.load("now.npy"), np.load("data.npy")
    assert now.dtype == then.dtype
    assert now.tobytes() == then.tobytes()
