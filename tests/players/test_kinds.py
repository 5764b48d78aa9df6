"""What holds for every kind of player."""

import pickle
import subprocess
import sys

import pytest
from entrants import RANDOM

from fourply import Board
from fourply.arena.match import play_match
from fourply.players.bot import new_bot
from fourply.players.kinds import KINDS
from fourply.players.limits import MoveLimits
from fourply.players.spec import parse_player
from fourply.search.limits import Limits
from fourply.support.executor import LocalExecutor
from fourply.workers.faults import Fault

WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(["numba", "psutil", "fourply.workers.process"]))
from fourply import Board
from fourply.arena.match import play_match
from fourply.players.bot import make_bot
from fourply.players.limits import MoveLimits
from fourply.players.spec import parse_player
from fourply.support.executor import LocalExecutor
"""


def output_without_numba_or_processes(code):
    return subprocess.check_output([sys.executable, "-c", WITHOUT + code], text=True).strip()


@pytest.mark.parametrize("isolated", [False, True])
@pytest.mark.parametrize("key", [key for key in KINDS if key != "ugi"])  # see test_ugi.py
def test_a_seed_repeats_a_game_and_a_choice_is_plain_data(key, isolated, tmp_path):
    (tmp_path / "mine.py").write_text(RANDOM)
    spec = parse_player((*KINDS[key].names, str(tmp_path / "mine.py"))[0])
    boards = [Board(moves) for moves in ("", "4", "44", "445")]
    with new_bot(spec, MoveLimits(30, search=Limits(2), isolated=isolated)) as bot:
        games = []
        for _ in range(2):
            bot.begin(7)
            games.append([bot.choose(board) for board in boards])
        bot.close()
    assert spec.kind == key
    assert games[0] == games[1] == pickle.loads(pickle.dumps(games[0]))


def test_perfect_out_of_time_is_a_timeout_like_any_other():
    with pytest.raises(Fault) as caught:
        new_bot(parse_player("perfect@seconds=0.05"), MoveLimits()).choose(Board(width=9))
    assert caught.value.reason == "timeout"


@pytest.mark.slow
def test_the_top_levels_play_without_numba():
    code = """
del sys.modules["psutil"]  # a Solver asks how much memory is free
for level in (8, 9, 10):
    bot = make_bot(parse_player(f"level-{level}"), 1)
    print(bot.choose(Board("445566")).move in (3, 7), bot.choose(Board("77777766666612121")).move)
"""
    assert output_without_numba_or_processes(code).split() == ["True", "1"] * 3


@pytest.mark.slow
def test_a_match_of_lower_levels_is_the_same_without_numba():
    players = map(parse_player, ("level-7", "level-4"))
    compiled = play_match(*players, MoveLimits(), LocalExecutor(1), pairs=1, seed=3)
    code = """
players = map(parse_player, ("level-7", "level-4"))
print(play_match(*players, MoveLimits(), LocalExecutor(1), pairs=1, seed=3).games)
"""
    assert output_without_numba_or_processes(code) == str(compiled.games)
