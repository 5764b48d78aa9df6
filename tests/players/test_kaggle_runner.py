"""The same files, under `--kaggle` and in Kaggle's own runner."""

import sys

import pytest
from peers import peer

from fourply import Board
from fourply.arena.play import Block, PlannedGame, PlayBlock
from fourply.players.kaggle import configuration_of
from fourply.players.limits import KAGGLE_BUDGET, MoveLimits, TimeBudget
from fourply.players.spec import parse_player

pytestmark = pytest.mark.slow

AGENT = "import os, sys, time\ndef act(o, c):\n    "
BESIDE = {"beside.py": "COLUMN = 2", "parts/deep.py": "COLUMN = 3", "book.txt": "4"}
READ_BOOK = "int(open(os.path.join({}, 'book.txt')).read())"
STATUSES = {
    "four-in-a-row": "DONE",
    "crash": "ERROR",
    "timeout": "TIMEOUT",
    "illegal-move": "INVALID",
    "non-integer-move": "INVALID",
}
ANSWERS = {
    "DONE": ["3", "None", "__import__('enum').IntEnum('Column', 'A').A"],
    "INVALID": ["__import__('numpy').int64(3)", "3.5", "True", "'3'", "[3]", "-1", "7", "6"],
}
FILES = {
    "DONE": [
        "def go(): return 1",
        "class A:\n    def __call__(self, a, b): return b['inarow']\na = A()",
        "def eval_fn(grid, mark, rules): return 1\ndef go(a, b): return eval_fn(a, 1, b)",
        "def player(obs, config): return obs.mark",
        f"{AGENT}return len(o) + len(c) - 10",
        f"{AGENT}return int(__name__ == 'builtins')",
        f"import beside, parts.deep\n{AGENT}return beside.COLUMN + parts.deep.COLUMN",
        f"{AGENT}return " + READ_BOOK.format("os.path.dirname(c['__raw_path__'])"),
        f"{AGENT}return " + READ_BOOK.format("os.path.dirname(act.__code__.co_filename)"),
        f"import os, sys\nN = {READ_BOOK.format('sys.path[-1]')}\n{AGENT}return N",
        f"import sys\nsys.path.append('lib')\n{AGENT}import beside\n    return beside.COLUMN",
    ],
    "INVALID": ["def agent(o, c): return 1\nclass Net:\n    def __init__(self, a, b): pass"],
    "ERROR": [
        "def agent(o, c): return 1\ndef helper(a, b, c): return 1",
        "def agent(*arguments): return arguments[0].mark",
        f"HERE = __file__\n{AGENT}return 1",
        f"{AGENT}import beside\n    return 1",
        f"{AGENT}return int(open('book.txt').read())",
        f"{AGENT}return len(c.__raw_path__) * 0",
        f"\ufeff{AGENT}return 1",
        "COLUMN = 1",
    ],
}


@pytest.fixture
def both(tmp_path, monkeypatch):
    """Plays a file as X against column 7, and gives each runner's status and moves."""
    make = peer("kaggle_environments").make
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    main, rival = tmp_path / "entry" / "main.py", tmp_path / "rival.py"
    rival.write_text("def last(obs): return 6")
    for name, text in BESIDE.items():
        (main.parent / name).parent.mkdir(exist_ok=True)
        (main.parent / name).write_text(text)

    def here(budget):
        specs = {"x": parse_player("entry/main.py"), "o": parse_player("rival.py")}
        (game,) = PlayBlock(MoveLimits(kaggle=budget))(
            Block(specs, [PlannedGame("x", "o", Board(), 0)])
        )
        return STATUSES[game.reason], game.moves

    def there(budget):
        env = make("connectx", {"actTimeout": budget.act_seconds})
        for side in env.state:
            side.observation.remainingOverageTime = budget.overage_seconds
        env.reset = lambda _: None  # `run` would put the usual overage back
        env.run([str(main), str(rival)])
        status = env.state[0].status
        played = env.steps[1:] if status == "DONE" else env.steps[1:-1]
        return status, "".join(str(step[ply % 2].action + 1) for ply, step in enumerate(played))

    def play(source, budget=KAGGLE_BUDGET):
        main.write_text(source, encoding="utf-8")
        return here(budget), there(budget)

    yield play
    for name in ("beside", "parts", "parts.deep"):
        sys.modules.pop(name, None)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    ("status", "source"),
    [(status, f"{AGENT}return {each}") for status in ANSWERS for each in ANSWERS[status]]
    + [(status, source) for status in FILES for source in FILES[status]],
)
def test_a_file_ends_the_same_way(both, status, source):
    here, there = both(source)
    assert here == there
    assert here[0] == status


def test_a_whole_float_breaks_kaggles_runner(both):
    with pytest.raises(TypeError, match="list indices"):
        both(f"{AGENT}return 3.0")


def test_the_configuration_is_complete():
    assert configuration_of(Board()) == peer("kaggle_environments").make("connectx").configuration


@pytest.mark.parametrize(
    "budget",
    [TimeBudget(0.1, 3), pytest.param(KAGGLE_BUDGET, marks=pytest.mark.long)],
    ids=["small", "real"],
)
@pytest.mark.parametrize(
    ("loading", "moves", "ending"),
    [
        (0, (0.1, 0, 0, 0), ("DONE", "17272727")),
        (0, (0.35, 0.95, 0, 0), ("TIMEOUT", "17")),
        (0.65, (0.7, 0, 0, 0), ("TIMEOUT", "")),
    ],
    ids=["within", "drawn-down", "loading"],
)
def test_time_is_counted_the_same_way(both, budget, loading, moves, ending):
    """Sleeps are shares of the overage. The agent changes column once it sees less of it."""
    overage = budget.overage_seconds
    here, there = both(
        f"import time\ntime.sleep({loading * overage})\n{AGENT}"
        f"time.sleep({moves}[o.step // 2] * {overage})\n"
        f"    return int(o.remainingOverageTime < {overage})",
        budget,
    )
    assert here == there == ending
