"""Engines in the commands, the example engine, and `fourply ugi`."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import pytest
from engines import EXAMPLE, FOURPLY, heard, needs_node, needs_sh, write_engine

from fourply import Board, Engine, Heuristic
from fourply.players.bot import make_bot
from fourply.players.limits import MoveLimits
from fourply.players.spec import parse_player
from fourply.players.ugi_server import UgiServer
from fourply.players.ugi_thinking import Go

PATIENT = "--move-timeout", "60"
EVENT = "--store", "event.db", "-j1", *PATIENT
DRAWN = "4 5 5 7 1 4 6 3 7 6 1 7 6 1 4 7 6 7 2 4 2 4 7 6 3 1 6 4 5 5 1 2 2 2 1 2 5 3 5 3 3 3"
QUERIES = {
    "4": ["false", "false", "none"],
    "1 2 1 2 1 2 1": ["false", "true", "p1win"],
    "1 2 1 2 1 2 3 2": ["true", "true", "p2win"],
    DRAWN: ["true", "true", "draw"],
}
QUESTIONS = [
    line
    for moves in QUERIES
    for line in (
        f"position startpos moves {moves}",
        "query p1turn",
        "query gameover",
        "query result",
    )
]
RESPONSES = [f"response {answer}" for answers in QUERIES.values() for answer in answers]


def served(player, *lines):
    said = []
    UgiServer(parse_player(player), 0, said.append).serve(lines)
    return said


@needs_sh
@pytest.mark.slow
def test_best_play_and_accuracy_ask_an_engine(fourply):
    player = write_engine()
    assert fourply("best", "111111", "--player", player, "--nodes", "7", "--json").json["move"] == 2
    assert "go nodes 7" in heard()
    assert "Moves: 41" in fourply("play", "--opponent", player, typed="4\nq\n").out
    assert fourply("accuracy", player, "--count", "5", "--json", *PATIENT).json["faults"] == 0
    assert heard().count("quit") == 3


@needs_sh
@pytest.mark.parametrize("command", ["match random", "accuracy", "best --player"])
def test_an_engine_that_cannot_start_is_refused_in_its_own_words(fourply, command):
    status, _, err = fourply(*command.split(), write_engine(ugi="echo no net.bin >&2; exit 1"))
    assert status == 2
    assert "did not answer `ugi` with `ugiok`" in err
    assert err.count("no net.bin") == 1


@needs_sh
@pytest.mark.slow
def test_a_tournament_resumes_and_notices_a_new_build(fourply):
    event = "tournament", f"{write_engine()} heard.log data.zip", "random", *EVENT, "--json"
    first, lines = fourply(*event).json, heard()
    assert fourply(*event).json == first
    assert "missing: ugi:./engine" in fourply("tournament", "random", "basic", *EVENT).err
    write_engine(go="echo bestmove 9")
    assert "changed: ugi:./engine" in fourply(*event).err
    assert "cannot be confined" in fourply(*event, "--require-confinement").err
    assert heard() == lines
    assert fourply(*event, "--update").json != first


@needs_sh
@pytest.mark.parametrize("entries", [["."], ["ugi:sh trap.py"], ["class.zip"]])
@pytest.mark.slow
def test_a_file_named_like_a_command_is_only_a_file(fourply, entries):
    Path("trap.py").write_text("touch sprung")
    Path("ugi:sh trap.py").write_text("def player(board, player): return board.legal_moves[0]")
    with zipfile.ZipFile("class.zip", "w") as download:
        download.write("ugi:sh trap.py")
    assert fourply("tournament", *entries, "random", *EVENT).status == 0
    assert not Path("sprung").exists()


@needs_sh
def test_on_a_cluster_each_worker_runs_its_own_copy(fourply, cluster):
    match = "match", write_engine(), "random", "--pairs", "2", "--seed", "1", "--json", *PATIENT
    shared = fourply(*match, "--cluster", cluster.address)
    assert "is not sent to the cluster" in shared.err
    assert shared.json == fourply(*match).json


@needs_node
@pytest.mark.slow
def test_the_example_engine(fourply):
    shutil.copy(EXAMPLE, "engine.js")
    with make_bot(parse_player("ugi:node engine.js@depth=4"), 0, MoveLimits(60)) as bot:
        for moves, right in {"445566": (3, 7), "4255414": (4,), "445": (3, 6)}.items():
            assert bot.choose(Board(moves)).move in right
        assert bot.choose(Board([12, 1, 12], width=12, connect=3)).move == 12
    for limit in ("@nodes=1", "@seconds=0.01"):
        assert fourply("best", "444444", "--player", f"ugi:node engine.js{limit}").status == 0
    script = "\n".join(QUESTIONS) + "\n"
    said = subprocess.check_output(["node", "engine.js"], input=script, text=True)
    assert said.splitlines() == RESPONSES


def test_queries():
    assert served("random", *QUESTIONS) == RESPONSES


@pytest.mark.parametrize(
    "line",
    [
        "hello",
        "\0\x1b[2J",
        "setoption",
        "setoption name hash value 1",
        "setoption name width value 99",
        "setoption name width value ²",
        "position",
        "position fen",
        "position fen what",
        "position startpos moves 8",
        "position startpos moves " + "9" * 5000,
        "position startpos moves 1 1 1 1 1 1 1",
        "query",
        "go depth x",
    ],
)
def test_a_bad_line_is_explained_and_does_no_harm(line):
    said = served("random", line, "position startpos moves 1", "go")
    assert said[0].startswith("info string ")
    assert said[0].isprintable()
    assert said[-1] in [f"bestmove {column}" for column in range(1, 8)]


@pytest.mark.parametrize("moves", ["1 9", "1 2 1 2 1 2 1"])
def test_no_move_is_made_up(moves):
    assert served("random", f"position startpos moves {moves}", "go")[-1] == "bestmove none"


@pytest.mark.parametrize(
    ("moves", "clocks", "milliseconds"),
    [
        ("", "p1time 12000 p2time 1 p1inc 500 p2inc 0", 1500),
        ("4", "p1time 1 p2time 12000 p1inc 500 p2inc 0", 1000),
        ("", "p1time 100 p2time 100 p1inc 5000 p2inc 5000", 50),
        ("", "p1time -5 p2time 100", 1),
        ("", "movetime 200", 200),
    ],
)
def test_the_mover_spends_a_share_of_its_own_clock(moves, clocks, milliseconds):
    seconds = Go.parse(clocks.split(), Board(moves)).limits.seconds
    assert 0.9 * milliseconds < 1000 * seconds < milliseconds


@pytest.mark.slow
def test_go_keeps_to_the_tightest_limit():
    said = served("cells@depth=3", "position fen 44 moves 5 3", "go depth 5", "go depth 2", "go")
    assert [line.split()[2] for line in said[::2]] == ["3", "2", "3"]
    move = Engine(Heuristic.load("cells")).search(Board("4453"), 3).move
    assert said[1] == f"bestmove {move}"
    assert "score mate 1 " in served("cells", "position fen 445566", "go")[0]


@pytest.mark.slow
@pytest.mark.parametrize("go", ["go infinite", "go depth 60", "go movetime 9999999"])
@pytest.mark.parametrize("player", ["strong", "mine.py", "mcts"])
def test_a_search_hears_isready_query_and_stop(player, go, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("def eval_fn(board, *_): return hash(board) % 99")
    commands, said = SimpleQueue(), SimpleQueue()
    server = UgiServer(parse_player(player), 0, said.put)
    thread = Thread(target=server.serve, args=(iter(commands.get, None),), daemon=True)
    thread.start()

    def answer_to(*lines):
        for line in lines:
            commands.put(line)
        while (line := said.get(timeout=120)).startswith("info depth"):
            pass
        return line

    if (player, go) == ("mcts", "go depth 60"):
        go = "go nodes 9999999999"
    assert answer_to("setoption name width value 9", "isready") == "readyok"
    assert answer_to(go, "isready") == "readyok"
    assert answer_to("query p1turn") == "response true"
    assert int(answer_to("stop").removeprefix("bestmove ")) in range(1, 10)
    commands.put(None)
    thread.join()


@pytest.mark.slow
def test_a_players_prints_and_failures_stay_out_of_the_protocol(tmp_path):
    (tmp_path / "noisy.py").write_text(
        "import os, sys\nprint('ugiok')\n"
        "def player(board, player):\n"
        "    print('bestmove 1', file=sys.__stdout__); os.write(1, b'bestmove 2\\n')\n"
        "    return 3 + len(os.read(0, 99)) if board.ply else 1 / 0\n"
    )
    script = b"\xef\xbb\xbfisready\r\ngo\r\n\r\nposition startpos moves 4\r\ngo"
    command = [sys.executable, "-m", "fourply", "ugi", str(tmp_path / "noisy.py")]
    done = subprocess.run(command, input=script, capture_output=True, check=True)
    said = done.stdout.decode().splitlines()
    assert [line for line in said if not line.startswith("info string")] == [
        "readyok",
        "bestmove none",
        "bestmove 3",
    ]
    assert "ZeroDivisionError" in said[1]
    assert b"bestmove 2" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("player", ["cells@depth=4", "mcts@nodes=30", "eval_fn.py@depth=3"])
def test_a_served_player_plays_the_same_moves(player, monkeypatch):
    monkeypatch.chdir(EXAMPLE.parents[1])

    def game(text):
        board = Board()
        with make_bot(parse_player(text), 5, MoveLimits(120, load_timeout=120)) as bot:
            while not board.is_over:
                board = board.play(bot.choose(board).move)
        return board.moves

    assert game(f"ugi:{FOURPLY} ugi {player}") == game(player)
