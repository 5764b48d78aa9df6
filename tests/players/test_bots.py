import json
import sys
from dataclasses import asdict

import pytest

import fourply as fp
from fourply.players.bot import make_bot
from fourply.players.spec import PlayerSpec, parse_player
from fourply.players.user_code import UserCodeError
from fourply.search.limits import Limits

PLAYER = "def player(board, player):\n    "
EVAL = "def eval_fn(board, max_player, player_up):\n    "


def python_bot(source, seed=None, **limits):
    return make_bot(PlayerSpec("python", "mine.py", Limits(**limits), source, "mine.py"), seed)


def moves_of(bot):
    return [bot.choose(fp.Board("111111")).move for _ in range(60)]


def test_random_is_legal_and_seeded():
    first, again, other = (moves_of(make_bot(parse_player("random"), seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert set(first) == {2, 3, 4, 5, 6, 7}


def test_a_files_own_randomness_is_seeded():
    source = f"import random\n{PLAYER}return random.choice(board.legal_moves)"
    assert moves_of(python_bot(source, 1)) == moves_of(python_bot(source, 1))


def test_weights_give_their_reasons():
    choice = make_bot(parse_player("cells@depth=2")).choose(fp.Board("21212"))
    assert (choice.move, choice.result.depth) == (2, 2)
    assert json.loads(json.dumps(asdict(choice)))["weights"] == fp.Heuristic.load("cells").to_toml()


def test_an_eval_fn_is_searched_to_depth_4():
    source = f"{EVAL}return {{None: 0, max_player: 1}}.get(board.winner, -1)"
    choice = python_bot(source).choose(fp.Board("12121"))
    assert (choice.move, choice.result.depth) == (1, 4)
    assert python_bot(source, nodes=30).choose(fp.Board()).result.nodes <= 30


def test_player_comes_before_eval_fn_unless_a_limit_is_given():
    source = f"{PLAYER}return 7\n{EVAL}return 0"
    assert python_bot(source).choose(fp.Board()).move == 7
    assert python_bot(source, depth=1).choose(fp.Board()).move == 1
    with pytest.raises(UserCodeError, match="Leave the limit out"):
        python_bot(f"{PLAYER}return 7", depth=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_load_however_they_were_saved(tmp_path, encoding):
    path = tmp_path / "mine.py"
    path.write_text(f"{PLAYER}return len('café')", encoding=encoding, newline="\r\n")
    assert make_bot(parse_player(str(path))).choose(fp.Board()).move == 4


def test_a_file_is_an_ordinary_module():
    source = (
        "from __future__ import annotations\nimport dataclasses, numpy\n"
        "@dataclasses.dataclass\nclass Plan:\n    column: int\n"
        f"{PLAYER}return numpy.int8(Plan(3).column)\n"
        "if __name__ == '__main__':\n    input()"
    )
    move = python_bot(source).choose(fp.Board()).move
    assert (move, type(move)) == (3, int)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", r"mine.py has no function.*player\(board, player\) or eval_fn"),
        ("x = 1\ndef f(:", "mine.py, line 2: SyntaxError"),
        ("x = '\0'", "mine.py.*null bytes"),
        ("\nimport no_such_module", "line 2: ModuleNotFoundError"),
        ("import sys\nsys.exit(0)", "line 2: the code called exit"),
        ("input()", "line 1: the code read input"),
        (f"def f():\n    1 / 0\n{PLAYER}f()", r"line 2: ZeroDivisionError.*\n.*Board\('111111'\)"),
        (f"{PLAYER}exit()", "line 2: the code called exit"),
        ("def player(board): return 2", "takes 1 positional argument"),
        (f"{PLAYER}return 1", "returned 1. It must return one of the columns 2, 3, 4, 5, 6, 7"),
        (f"{PLAYER}return '4'", "returned '4'"),
        (f"{PLAYER}return True", "returned True"),
        (f"{PLAYER}pass", "returned None"),
        (f"{EVAL}return [][0]", r"(?s)mine.py, line 2: .*IndexError.*1 2 3 4 5 6 7"),
        (f"{EVAL}return float('nan')", "mine.py: .*returned nan"),
        (f"{EVAL}raise SystemExit", "line 2: the code called exit"),
    ],
)
def test_faults_name_the_file_and_line(source, message):
    streams = sys.stdin, sys.stdout
    with pytest.raises(UserCodeError, match=message):
        python_bot(source).choose(fp.Board("111111"))
    assert (sys.stdin, sys.stdout) == streams


def test_an_interrupt_is_not_the_files_fault():
    with pytest.raises(KeyboardInterrupt):
        python_bot(f"{EVAL}raise KeyboardInterrupt").choose(fp.Board())


@pytest.mark.parametrize("source", [f"{PLAYER}return 1", f"{EVAL}return 0"])
def test_a_finished_game_is_not_the_files_fault(source):
    with pytest.raises(fp.GameOverError):
        python_bot(source).choose(fp.Board("1212121"))
