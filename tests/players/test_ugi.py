"""The player `ugi:COMMAND`."""

import pickle
import shlex
import sys
from pathlib import Path

import psutil
import pytest
from engines import LEFTMOST, heard, needs_sh, write_engine

from fourply import Board, parse_position
from fourply.arena.play import PlannedGame, play_games
from fourply.lab.opponents import Opponents
from fourply.players.bot import make_bot, new_bot
from fourply.players.limits import MoveLimits
from fourply.players.spec import parse_player
from fourply.search.limits import Limits
from fourply.support.errors import InputError

pytestmark = needs_sh

PATIENT = MoveLimits(move_timeout=60, load_timeout=60)
SIZES = "".join(
    f"echo option name {name} type spin default 7 min 4 max 12; "
    for name in ("Width", "Height", "Connect")
)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


def move_of(player, board, seed=None):
    with make_bot(parse_player(player), seed, PATIENT) as bot:
        return bot.choose(board).move


@pytest.mark.parametrize(
    ("text", "words", "limits"),
    [
        ("ugi:./e", ["./e"], Limits()),
        (" UGI: ./e -x 1 @ depth=3,nodes=9 ", ["./e", "-x", "1"], Limits(3, 9)),
        ("ugi:my bots/e@seconds=0.5", ["my bots/e"], Limits(seconds=0.5)),
        ("ugi:'my bots/e' \"a b\" #1 $HOME;", ["my bots/e", "a b", "#1", "$HOME;"], Limits()),
        ("ugi:v@n=2/e", ["v@n=2/e"], Limits()),
        ("ugi:v@n=2/e me@home@depth=2", ["v@n=2/e", "me@home"], Limits(2)),
        ("ugi:./e 'net@depth=2'", ["./e", "net@depth=2"], Limits()),
        ("ugi:./e mine.py", ["./e", "mine.py"], Limits()),
    ],
)
def test_a_spec_is_split_into_words_and_limits(text, words, limits):
    for name in ("e", "my bots/e", "v@n=2/e"):
        write_engine(name)
    spec = pickle.loads(pickle.dumps(parse_player(text)))
    assert (list(spec.command.words), spec.limits) == (words, limits)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("ugi:", "Write a command"),
        ("ugi:@depth=2", "Write a command"),
        ("ugi:./gone", "There is no program './gone'"),
        ("ugi:''", "There is no program"),
        ("ugi:./e a\0", "cannot be part of a command"),
        ("ugi:e", "write ugi:./e"),
        ("ugi:plain.js", "Name the program that runs it"),
        ("ugi:./e 'open", "not closed"),
        ("ugi:./e@dept=2", "Did you mean"),
    ],
)
def test_a_command_that_cannot_run_is_refused(text, complaint):
    write_engine("e")
    Path("plain.js").touch()
    with pytest.raises(InputError, match=complaint):
        parse_player(text)


@pytest.mark.parametrize(
    ("limit", "go"),
    [("", "go movetime 100"), ("@nodes=9,seconds=1.1,depth=4", "go movetime 1100 depth 4 nodes 9")],
)
def test_all_that_an_engine_hears(limit, go):
    assert move_of(write_engine("a b@c/e") + limit, Board("445")) == 1
    start, game = ["ugi", "isready"], ["uginewgame", "isready"]
    assert heard() == [*start, *game, "position startpos moves 4 4 5", "isready", go, "quit"]


def test_a_chatty_engine_is_understood_and_a_stale_move_is_not_taken():
    player = write_engine(
        ugi=r"printf 'Hello \377, say ugiok\r\n\r\nid name x\r\nugiok \r\n'",
        isready=r"printf '\357\273\277readyok\r\n'",
        go=r"printf 'info bestmove 7\r\n bestmove\t2 ponder 3\r\nbestmove 5\r\n'; echo hm >&2",
    )
    with make_bot(parse_player(player), 0, PATIENT) as bot:
        assert [bot.choose(Board(moves)).move for moves in ("", "21")] == [2, 2]
    assert "position startpos" in heard()


def test_a_diagram_is_sent_as_moves_that_reach_it():
    board = parse_position(str(Board("53636665536")))
    move_of(write_engine(), board)
    assert Board(map(int, heard()[4].split()[3:])) == Board("53636665536")


def test_the_size_and_the_seed_are_options():
    options = f"{SIZES}echo option name seed type spin default 1 min 1 max 10; echo ugiok"
    player = write_engine(ugi=options, go="echo bestmove 11")
    assert move_of(player, Board([12], width=12, height=5), seed=23) == 11
    values = ("Width", 12), ("Height", 5), ("Connect", 4), ("seed", 3)
    assert heard()[2:6] == [f"setoption name {name} value {value}" for name, value in values]


@pytest.mark.parametrize(("options", "cause"), [("", "option name width"), (SIZES, "from 4 to 12")])
def test_a_board_that_it_cannot_play_is_refused(options, cause):
    with pytest.raises(InputError, match=f"cannot play on this board .13x6.*{cause}"):
        move_of(write_engine(ugi=f"{options}echo ugiok"), Board(width=13))


GREEDY = shlex.join([sys.executable, "-c", "import time; x = b'x' * 10**8; time.sleep(99)"])


@pytest.mark.parametrize(
    ("misdeed", "reason", "clue"),
    [
        pytest.param("printf half; sleep 99", "timeout", "half", marks=pytest.mark.slow),
        ("echo oops >&2; exit 3", "exit", "oops"),
        ("kill -SEGV $$", "crash", "SIGSEGV"),
        ("echo bestmove 0", "illegal-move", "'bestmove 0'"),
        ("echo bestmove d1", "non-integer-move", "'bestmove d1'"),
        ("echo bestmove", "non-integer-move", "columns 1, 2"),
        ("yes info depth 1 nodes 1 pv 1 2 3 4 5 6 7", "output-flood", "info depth"),
        ("yes | tr -d '\\n'", "output-flood", "yyy"),
        ("yes >&2", "output-flood", "64 kB"),
        pytest.param(GREEDY, "memory", "64 MB", marks=pytest.mark.slow),
    ],
)
def test_a_fault_loses_one_game_and_leaves_nothing_running(misdeed, reason, clue):
    first_time = f"touch once; sleep 99 & echo $! >> pids.log; {misdeed}"
    player = write_engine(go=f"if [ -e once ]; then {LEFTMOST}; else {first_time}; fi")
    limits = MoveLimits(3 if reason == "timeout" else 60, 64, 64, 60)
    bots = {name: new_bot(parse_player(name), limits) for name in (player, "random")}
    plan = [PlannedGame(player, "random", Board(), seed) for seed in (1, 2)]
    lost, next_game = play_games(bots, plan)
    assert (lost.result, lost.reason) == ("O", reason)
    assert clue in lost.detail
    assert next_game.forfeited_by is None
    assert not any(psutil.pid_exists(int(pid)) for pid in Path("pids.log").read_text().split())


def test_an_engine_that_has_gone_stops_the_event_and_loses_no_game():
    spec = parse_player(write_engine())
    Path("engine").unlink()
    with pytest.raises(InputError, match="engine is missing"):
        make_bot(spec)


def test_the_lab_runs_no_engine():
    player = write_engine()
    with pytest.raises(InputError, match="runs no engines"):
        Opponents([player], None)
    with pytest.raises(InputError, match="Unknown player"):
        Opponents([], None).spec(player, None)
