import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from entrants import ANY_MOVE, PLAYER, RANDOM
from loopback_cluster import wait_until

from fourply import Board
from fourply.arena.tournaments import admission
from fourply.arena.tournaments.store import open_store

OPENINGS = ["4453", "3344", "12345", "445"]
EVENT = ("tournament", "class", "--openings", "openings", "--move-timeout", "99")
STORE = ("--store", "s.db")


@pytest.fixture(autouse=True)
def entries(fourply):
    Path("openings").write_text("\n".join(OPENINGS))
    Path("class").mkdir()
    enter(ann=RANDOM, bob=RANDOM, cat=RANDOM)


def enter(**sources):
    for name, source in sources.items():
        Path(f"class/{name}.py").write_text(source)


def logging_entry(stall_after=0):
    """Logs each load. If there is a file called `fuse`, it stalls once, after so many loads."""
    log, fuse, stalled = (repr(str(Path(name).resolve())) for name in ("log", "fuse", "stalled"))
    return f"""{PLAYER}if os.path.getsize({log}) > {stall_after} and os.path.exists({fuse}):
        try: os.replace({fuse}, {stalled})
        except OSError: {ANY_MOVE}
        with open({stalled}, "w") as file: file.write(str(os.getppid()))
        time.sleep(99)
    {ANY_MOVE}
with open({log}, "a") as log: log.write(".")"""


def mixed_class():
    enter(
        crasher=f"{PLAYER}assert board.ply < 12\n    {ANY_MOVE}",
        counter=f"{PLAYER}seen.append(1); return board.legal_moves[len(seen) % 2 - 1]\nseen = []",
        hasher=f"{PLAYER}return int(set(map(str, board.legal_moves)).pop())",
        searcher="import random\ndef eval_fn(*_): return random.random()",
        staller=logging_entry(stall_after=6),
    )


def stored_games(path="s.db"):
    with open_store(path) as store:
        return len(store.games())


def refusal(outcome):
    assert (outcome.status, outcome.out) == (2, "")
    return outcome.err


def test_a_round_robin_of_every_kind_of_player(fourply):
    enter(kag="def agent(obs, conf): return obs.board[:7].index(0)", bad=f"{PLAYER}return 0")
    Path("class/w.toml").write_text("[weights]\nmiddle-column = 3")
    for litter in ("._ann.py", "__init__.py", "notes.txt"):
        Path("class", litter).write_text("?")
    report = fourply(*EVENT, "random", "level-2", *STORE, "--depth", "2", "--json").json
    table, games = report["standings"], report["games"]
    assert (len(table), len({(game["x"], game["o"]) for game in games})) == (8, 56)
    assert list(table[0]) == ["name", "points", "games", "forfeits", "rating", "interval"]
    assert list(table[-1].values())[:4] == ["bad.py", 0, 14, 14]
    assert sum(row["points"] for row in table) == 56 and report["broken"] == []
    for game in games:
        assert game["moves"].startswith(tuple(OPENINGS))
        if "bad.py" not in (game["x"], game["o"]):
            assert game["result"] == (Board(game["moves"]).winner or "draw")
    assert {games[forfeit["game"]]["reason"] for forfeit in report["forfeits"]} == {"illegal-move"}


def test_balanced_openings_are_chosen_once_by_the_seed(fourply, monkeypatch):
    command = "tournament", "class", *STORE, "--seed", "6", "--json"
    monkeypatch.setattr(admission, "fair_openings", lambda _, __, seed, ___: [Board([seed] * 4)])
    report = fourply(*command).json
    assert {game["moves"][:4] for game in report["games"]} == {"6666"}
    monkeypatch.delattr(admission, "fair_openings")
    assert fourply(*command).json == report


@pytest.mark.slow
def test_swiss_rounds_pair_the_leaders_and_share_out_the_byes(fourply):
    enter(**dict.fromkeys(("bad1", "bad2", "bad3"), f"{PLAYER}return 0"), dan=RANDOM)
    report = fourply(
        *EVENT, *STORE, "--swiss", "3", "--pairs", "2", "--html", "a.html", "--json"
    ).json
    assert "had a bye" in Path("a.html").read_text("utf-8")
    meetings = {frozenset((game["x"], game["o"])) for game in report["games"]}
    assert (len(report["games"]), len(meetings)) == (36, 9)
    assert [bye["points"] for bye in report["byes"]] == [2, 2, 2]
    assert sum(row["points"] for row in report["standings"]) == 36 + 6
    points = dict.fromkeys((row["name"] for row in report["standings"]), 0)
    for game in report["games"][:12]:
        points[game["x"]] += {"X": 1, "draw": 0.5, "O": 0}[game["result"]]
        points[game["o"]] += {"X": 0, "draw": 0.5, "O": 1}[game["result"]]
    top_board = report["games"][12]
    assert max(points[top_board["x"]], points[top_board["o"]]) == max(points.values())


@pytest.mark.parametrize("form", [(), ("--swiss", "4")], ids=["round robin", "swiss"])
@pytest.mark.slow
def test_killed_and_resumed_equals_unbroken(fourply, form):
    mixed_class()
    command = *EVENT, *form, "--nodes", "20", "--json"
    Path("fuse").touch()
    with subprocess.Popen([sys.executable, "-m", "fourply", *command, *STORE, "-j", "1"]) as run:
        try:
            wait_until(Path("stalled").exists)
            assert "is in use" in refusal(fourply(*command, *STORE))
        finally:
            run.kill()
    saved = stored_games()
    resumed = fourply(*command, *STORE, "-j", "3").json
    own_games = sum("staller.py" in (game["x"], game["o"]) for game in resumed["games"])
    assert 0 < saved < len(resumed["games"])
    # It loaded once to be tried, and only the game that was cut short was played twice.
    assert Path("log").stat().st_size == 1 + own_games + 1
    assert resumed == fourply(*command, "--store", "unbroken.db", "-j", "2").json
    assert resumed != fourply(*command, "--store", "other.db", "--seed", "1").json


@pytest.mark.skipif(sys.platform == "win32", reason="finds the worker through its forks")
def test_a_cluster_that_loses_a_worker_equals_the_local_run(fourply, cluster):
    def kill_the_stalled_worker():
        supervisor = int(
            wait_until(lambda: Path("stalled").exists() and Path("stalled").read_text())
        )
        ancestors = {process.pid for process in psutil.Process(supervisor).parents()}
        cluster.workers.sort(key=lambda worker: worker.pid not in ancestors)
        cluster.kill_worker()

    mixed_class()
    Path("fuse").touch()
    command = *EVENT, "--nodes", "20", "--json"
    with ThreadPoolExecutor() as pool:
        killed = pool.submit(kill_the_stalled_worker)
        remote = fourply(*command, *STORE, "--cluster", cluster.address).json
        killed.result()
    assert remote == fourply(*command, "--store", "local.db").json
    assert stored_games() == 56


@pytest.mark.slow
def test_changed_entries_are_noticed_and_only_their_games_are_replayed(fourply):
    enter(dan=logging_entry())
    fourply(*EVENT, *STORE)
    enter(ann=f"{PLAYER}return board.legal_moves[0]", eve=RANDOM)
    Path("class/bob.py").unlink()
    assert "changed: ann.py; missing: bob.py; new: eve.py" in refusal(fourply(*EVENT, *STORE))
    assert stored_games() == 12
    Path("log").unlink()
    updated = fourply(*EVENT, *STORE, "--update", "--json").json
    assert Path("log").read_text() == "...."
    assert updated == fourply(*EVENT, "--store", "fresh.db", "--json").json


def test_broken_entries_are_listed_and_the_rest_play_on(fourply):
    enter(syntax="def f(:", empty="", asks="input()", quits="import os; os._exit(0)")
    Path("class/w.toml").write_text("[weights]\nmidle-column = 1")
    for _ in ("at first", "and on resuming"):
        outcome = fourply(*EVENT, *STORE, "--json")
        errors = {row["name"]: row["error"] for row in outcome.json["broken"]}
        assert list(errors) == ["asks.py", "empty.py", "quits.py", "syntax.py", "w.toml"]
        assert "line 1: SyntaxError" in errors["syntax.py"] and "midle" in errors["w.toml"]
        assert "syntax.py is left out" in outcome.err and len(outcome.json["games"]) == 6


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_and_errors_stay_text(fourply):
    enter(
        **{"=[red]<i>\x1b": f"{PLAYER}raise ValueError('<u>\\x1b[2J')", os.fsdecode(b"\xff"): "?"}
    )
    outcome = fourply(*EVENT, *STORE, "--csv", "r.csv", "--html", "r.html")
    assert "=[red]<i>\\x1b.py: 6 lost by crash" in outcome.out
    assert "\x1b" not in outcome.out + outcome.err
    assert "\"'=[red]" in Path("r.csv").read_text()
    page = Path("r.html").read_text()
    assert "[red]&lt;i&gt;" in page and "[red]<i>" not in page and "<u>" not in page


def test_work_handed_in_the_wrong_way_is_named(fourply):
    for name in ("dan/player.py", "eve.ipynb", "notes.txt", "__pycache__/x.py", "data/x.csv"):
        Path("class", name).parent.mkdir(exist_ok=True)
        Path("class", name).write_text(RANDOM)
    outcome = fourply(*EVENT, *STORE, "--json")
    assert "These are left out: dan, eve.ipynb." in outcome.err
    assert len(outcome.json["standings"]) == 3


def test_tied_entries_share_a_rank(fourply):
    enter(**dict.fromkeys(("ann", "bob", "cat"), f"{PLAYER}return board.legal_moves[0]"))
    rows = [line.split() for line in fourply(*EVENT, *STORE).out.splitlines() if ".py" in line]
    assert [row[0] for row in rows] == ["1", "1", "1"]


def test_reports_replace_nothing_unasked(fourply):
    command = *EVENT, *STORE, "--games-csv", "r.csv"
    Path("r.csv").write_text("mine")
    assert "already exists" in refusal(fourply(*command))
    assert Path("r.csv").read_text() == "mine" and not Path("s.db").exists()
    assert fourply(*command, "--force").status == fourply(*command).status == 0
    assert len(Path("r.csv").read_text().splitlines()) == 7
    Path("r.csv").write_text("edited")
    assert "already exists" in refusal(fourply(*command))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("class class/ann.py", "Two entries are called ann.py"),
        ("class empty", "The folder empty has no entries"),
        ("clas/", "There is no folder clas/"),
        ("clas", "no folder of that name either"),
        ("class nobody.py", "Cannot read nobody.py"),
        ("class/ann.py", "needs two entries"),
        ("class --swiss 4", "at most --swiss 3"),
        ("class --swiss 0", "Swiss rounds must be"),
        ("class --pairs 5", "5 pairs need as many openings"),
        ("class --move-timeout 0", "above 0"),
        ("class --memory-mb 1", "memory limit"),
        ("class --openings class/ann.py", "class/ann.py, line 1"),
        ("class --html s.db --force", "a file of their own"),
        ("class --csv nowhere/r.csv", "there is no folder"),
        ("class --store empty", "is a folder"),
    ],
)
def test_bad_input(fourply, arguments, message):
    Path("empty").mkdir()
    command = "tournament", "--openings", "openings", *STORE
    assert message in refusal(fourply(*command, *arguments.split()))


def test_another_event_leaves_the_store_alone(fourply):
    report = fourply(*EVENT, *STORE, "--json").out
    before = Path("s.db").read_bytes()
    other = fourply(*EVENT, *STORE, "--seed", "1", "--depth", "3", "--update")
    assert "--seed 0 where this has --seed 1, and no --depth where" in refusal(other)
    strangers = fourply("tournament", "random", "level-1", *EVENT[2:], *STORE, "--update")
    assert "other entries (ann.py, bob.py, cat.py)" in refusal(strangers)
    assert Path("s.db").read_bytes() == before
    assert fourply(*EVENT, *STORE, "--json").json == json.loads(report)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (b"x", "is not a tournament store"),
        (b"name,grade", "is not a tournament store"),
        ("CREATE TABLE grades (name)", "is not a tournament store"),
        (f"PRAGMA application_id = {0x34706C79}; PRAGMA user_version = 3", "schema version 3"),
    ],
)
def test_another_file_is_left_alone(fourply, script, message):
    if isinstance(script, bytes):
        Path("s.db").write_bytes(script)
    else:
        with closing(sqlite3.connect("s.db")) as database:
            database.executescript(script)
    before = Path("s.db").read_bytes()
    assert message in refusal(fourply(*EVENT, *STORE))
    assert Path("s.db").read_bytes() == before


@pytest.mark.slow
def test_a_class_may_not_use_the_library_but_is_still_searched_by_it(fourply):
    best = "fourply.alphabeta(fourply.Board(), lambda *_: 0, 1)"
    enter(
        honest="def eval_fn(board, *_): return board.ply % 3",
        player=f"import fourply\ndef player(board, _): return {best} and board.legal_moves[0]",
        agent=f"import fourply\ndef agent(obs, conf): return {best} and obs.board[:7].index(0)",
        valuer=f"import fourply\ndef eval_fn(*_): return {best}.value",
        preset="import fourply\neval_fn = fourply.Heuristic.load('cells')",
    )
    event = *EVENT, "--depth", "1", "--json"
    free = fourply(*event, "--store", "free.db").json
    assert (free["forfeits"], free["broken"]) == ([], [])
    report = fourply(*event, *STORE, "--class").json
    assert [entry["name"] for entry in report["broken"]] == ["preset.py"]
    assert {(f["name"], report["games"][f["game"]]["reason"]) for f in report["forfeits"]} == {
        (name, "uses-library-search") for name in ("player.py", "agent.py", "valuer.py")
    }
    assert "has --class where this has no --class" in refusal(fourply(*event, *STORE))
