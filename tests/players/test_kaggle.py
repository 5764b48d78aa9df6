from pathlib import Path

import pytest
from entrants import python_spec

from fourply import Board
from fourply.players.bot import make_bot
from fourply.players.kaggle import configuration_of, observation_of
from fourply.players.limits import IN_PROCESS, KAGGLE_BUDGET, MoveLimits
from fourply.players.python_file import IllegalChoiceError, NonIntegerChoiceError, PythonBot
from fourply.players.spec import parse_player
from fourply.players.user_code import UserCodeError
from fourply.workers.faults import Fault

AGENT = "def agent(obs, conf):\n    "
AS_KAGGLE = MoveLimits(kaggle=KAGGLE_BUDGET)


def test_the_observation_runs_from_the_top_left():
    seen, rules = observation_of(Board("117")), configuration_of(Board(width=8, connect=5))
    assert {index: mark for index, mark in enumerate(seen.board) if mark} == {35: 1, 28: 2, 41: 1}
    assert (seen.mark, seen["step"], len(seen["board"])) == (2, 3, 42)
    assert (rules.rows, rules["columns"], rules.inarow) == (6, 8, 5)
    assert not hasattr(seen, "grid")


@pytest.mark.parametrize(
    "source",
    [
        "def agent(observation, configuration): return configuration.columns - 5",
        "def agent(o): return o['mark'] + 1",
        "def agent(*arguments): return len(arguments)",
        "def agent(a, b): return 2\ndef helper(obs, column): return 0",
        "def agent(obs, config): return 0\ndef act(obs, config): return agent(obs, config) + 2",
        "def eval_fn(grid): return 2\ndef my_agent(obs, conf): return eval_fn(obs.board)",
        "def eval_fn(grid): return 2\ndef my_bot(o, c): return eval_fn(o.board)",
        "def player(o): return o.mark\ndef my_bot(state, rules, more=1): return player(state) + 1",
        "def two(): return 2",
        "go = lambda seen: vars(seen)['mark'] + 1",
        "class Bot:\n    def __call__(self, a, b): return b.inarow - 2\nbot = Bot()",
        "import functools\ndef f(n, a, b): return n\ng = functools.partial(f, 2)",
    ],
)
def test_the_agent_is_found_and_counts_from_0(source):
    assert make_bot(python_spec(source)).choose(Board()).move == 3


@pytest.mark.parametrize(
    ("answer", "error"),
    [(0, IllegalChoiceError), (7, IllegalChoiceError), (None, NonIntegerChoiceError)],
)
def test_a_bad_answer_is_told_in_the_agents_own_columns(answer, error):
    with pytest.raises(error, match=f"returned {answer}.*columns 1, 2, 3, 4, 5, 6, as"):
        make_bot(python_spec(f"def agent(obs, conf): return {answer}")).choose(Board("111111"))


@pytest.mark.parametrize(
    "source",
    [
        "def player(board, player): return 3\ndef act(obs, config): return 0",
        "def player(board, player): return 3\ndef helper(board, side): return 0",
        "def eval_fn(b, m, p): return b.moves[0] == 3 and 1 or 0\ndef helper(b, m): return 0",
    ],
)
def test_a_last_helper_does_not_take_the_place_of_our_own_functions(source):
    assert make_bot(python_spec(source)).choose(Board()).move == 3


@pytest.mark.parametrize(
    "source", ["from math import sqrt", "class Node: pass", "def search(board, depth, side): pass"]
)
def test_what_cannot_be_an_agent_is_not_taken_for_one(source):
    with pytest.raises(UserCodeError, match="has no function to call"):
        make_bot(python_spec(source))


def test_an_error_says_why_a_function_was_called():
    with pytest.raises(UserCodeError, match=r"score on .* last in the file"):
        make_bot(python_spec("def score(board, side): return board.ply")).choose(Board())


@pytest.mark.parametrize(("timeout", "shown"), [(30, (2, 28)), (1.9, (1.9, 0))])
def test_an_agent_is_shown_the_time_after_which_it_would_lose(timeout, shown):
    source = f"{AGENT}return int((conf.actTimeout, obs.remainingOverageTime) == {shown})"
    with make_bot(python_spec(source), 0, MoveLimits(move_timeout=timeout)) as bot:
        assert bot.choose(Board()).move == 2


@pytest.mark.parametrize(
    ("source", "note"),
    [
        (f"import helper\n{AGENT}return helper.COLUMN", ""),
        (f"try: __file__\nexcept NameError: pass\n{AGENT}return 0", ""),
        ("def player(board, player): return 1", ""),
        (f"import numpy\n{AGENT}return numpy.argmax([0, 1])", "type int64"),
        (f"{AGENT}return 0\ndef helper(a, b, c): pass", "which is helper"),
        ("def agent(*arguments): return 0", "nothing to *args"),
        (f"HERE = __file__\n{AGENT}return 0", "does not set __file__"),
        (f"{AGENT}return len(open('book.txt').read())", "working folder"),
        (f"{AGENT}import helper\n    return 0", "only while it loads"),
        (f"import fourply\n{AGENT}return 0", "imports fourply"),
        (f"\ufeff{AGENT}return 0", "byte order mark"),
    ],
)
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_what_would_fail_on_kaggle_is_noticed(source, note, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"main.py": source, "helper.py": "COLUMN = 1", "book.txt": "abc"}.items():
        Path(name).write_text(text, encoding="utf-8")
    with PythonBot(parse_player("main.py"), IN_PROCESS) as bot:
        bot.begin(0)
        bot.choose(Board())
        assert note in bot.kaggle_note
        assert bool(note) == bool(bot.kaggle_note)


def test_the_overage_is_renewed_for_each_game_and_each_new_position():
    source = f"import time\n{AGENT}time.sleep(0.02)\n    return int(obs.remainingOverageTime < 60)"
    limits = MoveLimits(kaggle=KAGGLE_BUDGET._replace(act_seconds=0))
    with make_bot(python_spec(source), 0, limits) as bot:
        assert [bot.choose(Board(moves)).move for moves in ("", "17", "4455")] == [1, 2, 1]
        bot.begin(1)
        assert bot.choose(Board("445517")).move == 1


def test_loading_early_is_still_charged_to_the_first_move():
    source = f"import time\ntime.sleep(0.2)\n{AGENT}return int(obs.remainingOverageTime < 59.9)"
    limits = MoveLimits(kaggle=KAGGLE_BUDGET._replace(act_seconds=0))
    with make_bot(python_spec(source), 0, limits) as bot:
        assert [bot.choose(Board(moves)).move for moves in ("", "17")] == [1, 2]


def test_a_whole_float_is_no_action():
    spec = python_spec(f"{AGENT}return 3.0")
    with make_bot(spec, 0, AS_KAGGLE) as bot, pytest.raises(Fault, match=r"3\.0.*int\(column\)"):
        bot.choose(Board())


def test_our_own_functions_play_on_with_a_note(caplog):
    with make_bot(python_spec("def player(board, player): return 3"), 0, AS_KAGGLE) as bot:
        assert [bot.choose(Board()).move for _ in range(2)] == [3, 3]
    assert ["which Kaggle cannot call" in message for message in caplog.messages] == [True]


def test_a_fault_names_the_users_file_and_the_fix():
    spec = python_spec(f"{AGENT}return __file__")
    with make_bot(spec, 0, AS_KAGGLE) as bot, pytest.raises(Fault) as raised:
        bot.choose(Board())
    assert raised.value.message.startswith("mine.py, line 2: NameError")
    assert "__raw_path__" in raised.value.message
    assert 'File "mine.py", line 2' in raised.value.evidence
