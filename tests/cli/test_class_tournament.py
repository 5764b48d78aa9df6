import csv
import json
import re
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from coursework import CORRECT, QUICK_RUBRIC, SEARCH, WRAPPER, write_tree, zipped
from entrants import PLAYER, RANDOM

from fourply.arena.game import Game
from fourply.arena.statistics.ratings import Standing
from fourply.arena.tournaments.aliases import Published, disguised, new_aliases
from fourply.arena.tournaments.entries import find_entries, is_download
from fourply.cli.reports.forecast import with_forecast
from fourply.workers import class_executor
from fourply.workers.confinement import shortfall

EVENT = ("--openings", "openings", "--depth", "1", "--store", "s.db", "--json")
FLAT = "def eval_fn(*_): return 0\n"
RIGHTMOST = "def create_ab_minimax_player(e, depth): return lambda b, p: b.legal_moves[-depth]\n"
CANVAS = {
    "leeann_70101_9001_connect4-1.py": "from annshelper import eval_fn\n" + SEARCH + WRAPPER,
    "leeann_70101_9002_annshelper-1.py": FLAT,
    "chenbo_LATE_70102_9003_chenbo.zip": zipped({"hw/connect4.py": FLAT + RIGHTMOST}),
    "diazcy_70103_9004_diazcy.py": "def eval_fn(*_): print('cy@example.edu'); raise KeyError(7)",
    "oddeve_70104_9005_connect4.py": "raise ValueError('Eve Odd wrote this')",
    "roefay_70105_9006_roefay.zip": "not a zip",
}


@pytest.fixture(autouse=True)
def download(fourply):
    write_tree(".", {"openings": "44", "class.zip": zipped(CANVAS)})


def key():
    return dict(list(csv.reader(Path("s.key.csv").read_text().splitlines()))[1:])


def names(rows):
    return {row["name"] for row in rows}


@pytest.mark.slow
def test_a_download_is_published_under_aliases_that_last(fourply):
    command = "tournament", "class.zip", "random", *EVENT, "--html", "page.html"
    report = fourply(*command).json
    students = {"leeann (70101)", "chenbo (70102)", "diazcy (70103)"}
    assert names(report["standings"]) == students | {"random"}
    assert names(report["broken"]) == {"oddeve (70104)", "roefay (70105)"}
    assert "cy@example.edu" in report["forfeits"][0]["detail"]
    page, aliases = Path("page.html").read_text(), key()
    assert aliases.keys() == students | names(report["broken"])
    assert all(alias in page for alias in aliases.values()) and "random" in page
    assert not re.search(
        r"leeann|chenbo|diazcy|oddeve|roefay|Eve Odd|7010\d|example\.edu|\.py\b", page
    )

    Path("s.key.csv").unlink()
    assert fourply(*command).json == report
    assert (Path("page.html").read_text(), key()) == (page, aliases)
    write_tree(".", {"class.zip": zipped({**CANVAS, "abe_LATE_70100_9009_connect4.py": FLAT})})
    assert "abe (70100)" in names(fourply(*command, "--update", "--force").json["standings"])
    assert aliases.items() < key().items()


def test_students_play_our_search_unless_asked_for_their_own(fourply):
    write_tree("two", {"ann/connect4.py": FLAT + RIGHTMOST + RANDOM, "bob/a.py": FLAT + RIGHTMOST})
    ours = fourply("tournament", "two", *EVENT).json
    assert {game["moves"][:8] for game in ours["games"]} == {"44111111"}
    assert "no --own-search where" in fourply("tournament", "two", *EVENT, "--own-search").err
    write_tree("two", {"cy.py": FLAT, "dee.py": "from fourply.course import *\n" + FLAT})
    own = fourply("tournament", "two", *EVENT, "--own-search", "--store", "own.db").json
    assert {g["moves"][:8] for g in own["games"] if "dee" not in g.values()} == {"44777777"}
    assert "must define create_ab_minimax_player" in own["broken"][0]["error"]
    assert {own["games"][f["game"]]["reason"] for f in own["forfeits"]} == {"uses-library-search"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("random level-1 --own-search", "Name its folder or its zip"),
        ("class.zip --own-search --nodes 5", "only a depth"),
        ("nowhere.zip", "Cannot read nowhere.zip"),
        ("class.zip --html p.html --csv s.key.csv", "a file of their own"),
    ],
)
def test_bad_input(fourply, arguments, message):
    outcome = fourply("tournament", "--store", "s.db", *arguments.split())
    assert (outcome.status, Path("s.db").exists()) == (2, False) and message in outcome.err


def test_which_folders_are_downloads():
    write_tree("canvas", CANVAS)
    write_tree("folders", {"ann/hw/a.ipynb": "", "bob/b.zip": "", "rubric.toml": ""})
    write_tree("mixed", {"a.py": "", "bot_10_2026_final.py": "", "cy/c.py": ""})
    for in_class, expected in ((False, [True, True, False]), (True, [True, True, True])):
        folders = "canvas", "folders", "mixed"
        assert [is_download(folder, (), in_class=in_class) for folder in folders] == expected
    assert not is_download("canvas", {"oddeve_70104_9005_connect4.py"}, in_class=True)


def test_a_helper_among_loose_files_does_not_play():
    write_tree("bots", {"a.py": "from shared import eval_fn", "shared.py": FLAT, "b.py": PLAYER})
    assert [entry.name for entry in find_entries(["bots"])] == ["a.py", "b.py"]
    students = find_entries(["bots"], in_class=True)
    assert [entry.spec.bundle.files for entry in students] == [(), (), ()]
    settled = {entry.name: entry.digest for entry in students}
    assert {e.name: e.digest for e in find_entries(["bots"], settled=settled)} == settled


def test_aliases_are_drawn_by_lot_and_never_run_out():
    many = list(map(str, range(2000)))
    first = new_aliases(many[:900], {})
    assert first != new_aliases(many[:900], {})
    assert len(set((first | new_aliases(many, first)).values())) == 2000


def test_no_order_on_the_page_follows_the_real_names():
    def published(aliases):
        rows = [Standing(name, 1, 2, 1, 0, (-1, 1)) for name in "abc"]
        games = [Game(x, o, "4", "X", "crash", o) for x in "abc" for o in "abc" if x != o]
        report = Published(rows, games, {"d": "d", "e": "e"})
        return repr(disguised(report, dict(zip("abcde", aliases, strict=True))))

    assert published("VWXYZ") == published("XVWZY")


def test_a_long_round_robin_says_how_long_once(capsys):
    event = SimpleNamespace(games_left=39_800, is_round_robin=True, games_in=lambda r: 200 * r)
    advance = with_forecast(event, lambda _: None, iter([0, 5, 20, 40]).__next__)
    for event.games_left in (39_790, 39_760, 39_700):
        advance(1)
    said = " ".join(capsys.readouterr().err.split())
    assert "39,800 games" in said and "--swiss 10" in said and "2,000" in said
    assert re.findall(r"about \d+ \w+", said) == ["about 6 hours"]


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "cells": code})


@pytest.mark.slow
def test_a_notebook_plays_its_own_search_despite_a_broken_last_cell(fourply):
    work = notebook("%matplotlib inline\n" + FLAT, RIGHTMOST, "print(")
    write_tree("two", {"a.lee.ipynb": work, "bob/connect4.ipynb": work})
    report = fourply("tournament", "two", *EVENT, "--own-search").json
    assert {game["moves"][:8] for game in report["games"]} == {"44777777"}


@pytest.mark.slow
@pytest.mark.skipif(bool(shortfall()), reason="needs Landlock")
def test_a_download_is_confined(fourply):
    reader = f"open({str(Path('class.zip').resolve())!r})\n{FLAT}"
    write_tree(".", {"class.zip": zipped({"ann.py": FLAT, "bob.py": FLAT, "cy.py": reader})})
    (broken,) = fourply("tournament", "class.zip", *EVENT, "--require-confinement").json["broken"]
    assert broken["name"] == "cy" and "PermissionError" in broken["error"]


def test_confinement_can_be_required(fourply, monkeypatch):
    monkeypatch.setattr(class_executor, "shortfall", lambda: "read your files")
    outcome = fourply("tournament", "class.zip", *EVENT, "--require-confinement")
    assert "can read your files" in outcome.err
    assert (outcome.status, Path("s.db").exists()) == (2, False)


@pytest.mark.slow
def test_a_courses_programs_play_through_the_rubrics_adapter(fourply):
    root = Path(__file__).parents[2]
    program = (root / "tests/grading/adapting/courses/numpy_grid.py").read_text()
    rightmost = "\ndef minimax(board, *_): return max(c for c in range(7) if not board[5, c]), 0"
    adapter = (root / "examples/adapters/numpy_grid.py").read_text()
    write_tree("hw", {"adapter.py": adapter, "r.toml": 'file = "ai.py"\nadapter = "adapter.py"'})
    files = {"ai.py": program + rightmost, "connect4.py": "input()"}
    write_tree("two", {"ann.zip": zipped(files), "bob.zip": zipped(files)})
    command = "tournament", "two", *EVENT, "--rubric", "hw/r.toml"
    ours = fourply(*command).json
    assert ({game["moves"][:6] for game in ours["games"]}, ours["forfeits"]) == ({"444444"}, [])
    own = fourply(*command, "--own-search", "--store", "own.db").json
    assert {game["moves"][:8] for game in own["games"]} == {"44777777"}
    assert "where this has no --rubric" in fourply("tournament", "two", *EVENT).err


@pytest.mark.slow
def test_from_the_download_to_a_gradebook_feedback_and_a_page_in_two_commands(fourply):
    ann, bo = "Ann Lee_51_assignsubmission_file_/", "Bo Li_52_assignsubmission_file_/"
    files = {
        ann + "connect4.py": "from work import *",
        ann + "work.py": CORRECT,
        bo + "connect4.ipynb": notebook("!pip install fourply", CORRECT),
    }
    worksheet = (
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments\n"
        "Participant 51,Ann Lee,Submitted,,100.00,Yes,-,-,\n"
        "Participant 52,Bo Li,Submitted,,100.00,Yes,-,-,\n"
    )
    write_tree(".", {"class.zip": zipped(files), "w.csv": worksheet, "r.toml": QUICK_RUBRIC})
    graded = fourply("grade", "class.zip", "--rubric", "r.toml", "--gradebook", "w.csv")
    assert graded.status == 0, graded.err
    rows = csv.DictReader(Path("grades/gradebook.csv").read_text().splitlines())
    assert [float(row["Grade"]) for row in rows] == [100, 100]
    with zipfile.ZipFile("grades/feedback.zip") as feedback:
        assert {name.split("_")[1] for name in feedback.namelist()} == {"51", "52"}
    report = fourply("tournament", "class.zip", *EVENT, "--swiss", "1", "--html", "p.html").json
    assert (len(report["games"]), report["forfeits"]) == (2, [])
    assert list(key()) == ["Ann Lee (51)", "Bo Li (52)"]
