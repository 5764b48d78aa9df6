import pickle
import sys

import pytest
from entrants import ANY_MOVE, PLAYER, RANDOM, python_spec

from fourply import Board
from fourply.arena.play import Block, PlannedGame, PlayBlock
from fourply.players.bot import make_bot
from fourply.players.limits import MoveLimits
from fourply.players.spec import parse_player
from fourply.search.limits import Limits
from fourply.workers.faults import Fault

LIMITS = MoveLimits(move_timeout=30, memory_mb=128, output_kb=64)
RIVAL = python_spec(RANDOM, "rival.py")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or fork")


def as_x(opening, seed):
    return PlannedGame("mine", "rival", opening, seed)


def play(source, plan, limits=LIMITS):
    return PlayBlock(limits)(Block({"mine": python_spec(source), "rival": RIVAL}, plan))


def lose_one_game(misbehaviour, limits=LIMITS):
    """The game lost by an entry that misbehaves after one opening, between two that it plays."""
    body = misbehaviour.replace("\n", "\n        ")
    source = f"{PLAYER}if board.moves[0] == 1:\n        {body}\n    {ANY_MOVE}"
    good = as_x(Board("44"), 1)
    before, lost, after = play(source, [good, as_x(Board("111111"), 2), good], limits)
    assert before == after and before.forfeited_by is None
    assert (lost.forfeited_by, lost.result, lost.moves) == ("mine.py", "O", "111111")
    return lost


@pytest.mark.parametrize(
    ("misbehaviour", "reason", "evidence"),
    [
        ("1 / 0", "crash", 'File "mine.py", line 4, in player\n    1 / 0'),
        ("print('my clue'); 1 / 0", "crash", "Its last output:\nmy clue"),
        ("(f := lambda: f())()", "crash", "RecursionError"),
        ("raise KeyboardInterrupt", "crash", "KeyboardInterrupt"),
        ("raise EOFError", "crash", "EOFError"),
        ("raise ValueError('\\ud800' * 10**6)", "crash", "\\ud800"),
        ("sys.exit()", "exit", "called exit()"),
        ("os._exit(3)", "exit", "status 3"),
        ("return 1", "illegal-move", "returned 1"),
        ("return 0", "illegal-move", "columns 2, 3, 4, 5, 6, 7"),
        ("return 4.0", "non-integer-move", "returned 4.0"),
        ("return None", "non-integer-move", "returned None"),
        ("return True", "non-integer-move", "returned True"),
        ("while True: print('spam')", "output-flood", "64 kB"),
        ("while True: os.write(2, b'spam' * 999)", "output-flood", "spam"),
        ("print('x' * 66_000)", "output-flood", "64 kB"),
        ("input()", "read-input", "line 4"),
        ("sys.stdin.read()", "read-input", "line 4"),
        ("sys.stdin.buffer.readline()", "read-input", "line 4"),
        ("b'x' * (256 << 20)", "memory", ""),
        ("sys.hoard = []\nwhile True: sys.hoard.append([0] * 99)", "memory", ""),
        pytest.param("import ctypes; ctypes.string_at(0)", "crash", "4 in player", marks=posix),
        pytest.param("os.kill(os.getpid(), 9)", "killed", "SIGKILL", marks=posix),
        pytest.param(
            "import mmap; m = mmap.mmap(-1, 200 << 20)\n"
            "for _ in range(200): m.write(bytes(1 << 20))\ntime.sleep(99)",
            "memory",
            "128 MB",
            marks=posix,
        ),
    ],
)
def test_misbehaviour_loses_that_one_game(misbehaviour, reason, evidence):
    lost = lose_one_game(misbehaviour)
    assert lost.reason == reason
    assert evidence in lost.detail
    assert len(lost.detail.encode()) < 60_000


@pytest.mark.parametrize("hang", ["while True: pass", "import re; re.match('(a*)*b', 'a' * 99)"])
def test_a_hang_loses_that_one_game_and_shows_where(hang):
    lost = lose_one_game(hang, MoveLimits(move_timeout=0.5))
    assert lost.reason == "timeout"
    assert sys.platform == "win32" or 'File "mine.py", line 4 in player' in lost.detail


def test_the_limit_on_output_is_for_each_move():
    [game] = play(f"{PLAYER}print('x' * 60_000); {ANY_MOVE}", [as_x(Board(), 1)])
    assert game.forfeited_by is None


@posix
def test_a_process_killed_from_outside_forfeits_nothing(tmp_path):
    (fuse := tmp_path / "fuse").touch()
    source = f"{PLAYER}if os.path.exists(f := {str(fuse)!r}): os.remove(f); os.kill(os.getpid(), 9)"
    plan = [as_x(Board(), 1)]
    assert play(f"{source}\n    {ANY_MOVE}", plan) == play(RANDOM, plan)
    assert not fuse.exists()


@posix
def test_an_entry_that_forks_answers_once():
    plan = [as_x(Board(), 1)]
    source = f"{PLAYER}if os.fork(): os.wait()\n    {ANY_MOVE}"
    assert play(source, plan) == play(RANDOM, plan)


def test_results_name_the_winner():
    left, right = (python_spec(f"{PLAYER}return {c}", f"{c}.py") for c in (1, 7))
    plan = [PlannedGame("a", "b", Board(), 0), PlannedGame("b", "a", Board("4"), 0)]
    work = PlayBlock(LIMITS), Block({"a": left, "b": right}, plan)
    task, block = pickle.loads(pickle.dumps(work))
    games = task(block)
    assert [(g.x, g.o, g.moves, g.result, g.reason) for g in games] == [
        ("1.py", "7.py", "1717171", "X", "four-in-a-row"),
        ("7.py", "1.py", "41717171", "O", "four-in-a-row"),
    ]
    [drawn] = play(RANDOM, [as_x(Board(width=3, height=2), 0)])
    assert (drawn.result, drawn.reason, drawn.x_points) == ("draw", "full-board", 0.5)


@pytest.mark.parametrize(
    "count",
    [
        "global n; n = globals().get('n', 0) + 1",
        "n = random.n = getattr(random, 'n', 0) + 1",
        "f = open('notes', 'a'); f.write('x'); n = f.tell(); f.close()",
        "import numpy; n = numpy.random.randint(99)",
    ],
)
def test_no_game_depends_on_an_earlier_one(count):
    source = f"{PLAYER}{count}\n    return board.legal_moves[n % len(board.legal_moves)]"
    games = play(source, [as_x(Board(), seed) for seed in (1, 2, 1)], MoveLimits(30))
    assert games[0] == games[2] != games[1]
    assert not any(game.forfeited_by for game in games)


def test_a_tidy_entry_keeps_its_process_and_loads_no_compiler(tmp_path):
    source = f"""import os, sys, fourply.course
with open({str(tmp_path / "pids")!r}, "a") as log: print(os.getpid(), file=log)
class Hoard: table = b"x" * (60 << 20)
def eval_fn(board, max_player, player_up):
    return 0 if sys.modules.keys().isdisjoint(["numpy", "numba"]) else None
"""
    limits = MoveLimits(30, memory_mb=128, search=Limits(depth=1))
    games = play(source, [as_x(Board(), seed) for seed in range(3)], limits)
    pids = (tmp_path / "pids").read_text().split()
    assert (len(pids), len(set(pids))) == (3, 1)
    assert "memory" not in {game.reason for game in games} and not games[0].forfeited_by


def test_the_events_limit_binds_searches_with_none_of_their_own():
    limits = MoveLimits(search=Limits(depth=2))
    for text, depth in (("cells", 2), ("cells@depth=3", 3)):
        with make_bot(parse_player(text), 0, limits) as bot:
            assert bot.choose(Board()).result.depth == depth
    source = "def eval_fn(board, *_):\n    assert board.ply == 2\n    return board.moves[0] == 6"
    with make_bot(python_spec(source), 0, limits) as bot:
        assert bot.choose(Board()).move == 6


def test_a_bot_takes_any_position_and_outlives_a_fault():
    with make_bot(
        python_spec(f"{PLAYER}return board.moves[-1] + board.width - 7"), 0, LIMITS
    ) as bot:
        boards = Board("12"), Board("123"), Board("4"), Board("45", width=8)
        assert [bot.choose(board).move for board in boards] == [2, 3, 4, 6]
        with pytest.raises(Fault, match="IndexError"):
            bot.choose(Board())
        assert bot.choose(Board("45")).move == 5


def test_a_hang_while_loading_is_a_fault():
    spec, limits = python_spec("while True: pass"), MoveLimits(load_timeout=0.3)
    with pytest.raises(Fault, match=r"no answer in 0\.3 s"), make_bot(spec, 0, limits):
        pass
