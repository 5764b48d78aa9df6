import os
import shutil
import sys
from contextlib import closing
from functools import partial

import numpy as np
import pytest
from user_programs import bot_for, first_move, playing, write

from fourply import Board
from fourply.arena.play import load_error
from fourply.grading.classroom.seeds import SEED_FILE
from fourply.players.bundle import MAX_BUNDLE_BYTES, bundle_of, read_bundle
from fourply.players.limits import MoveLimits
from fourply.players.python_file import python_bot
from fourply.players.spec import PlayerSpec, parse_player
from fourply.players.user_code import UserCode, UserCodeError
from fourply.search.limits import Limits
from fourply.support.cluster import ClusterExecutor
from fourply.support.errors import InputError
from fourply.workers.faults import Fault, FaultReason

PROJECT = {
    "mine.py": "import utils\ndef player(board, player):\n"
    "    from search.deep import more\n    return utils.BASE + more()\n",
    "utils.py": "BASE = int(open('data/base.txt').read())",
    "search/deep.py": "from pathlib import Path\nfrom . import one\n"
    "def more(): return one.ONE + int((Path(__file__).parent / 'more.txt').read_text())",
    "search/one.py": "ONE = 1",
    "search/more.txt": "3",
    "data/base.txt": "2",
}
anywhere = pytest.mark.parametrize("isolated", [False, pytest.param(True, marks=pytest.mark.slow)])


@anywhere
def test_helpers_import_and_data_opens(tmp_path, isolated):
    before = os.getcwd(), list(sys.path), list(sys.meta_path)  # noqa: PTH109
    assert first_move(write(tmp_path, PROJECT), isolated=isolated) == 6
    assert (os.getcwd(), sys.path, sys.meta_path) == before  # noqa: PTH109
    assert not {"utils", "search", "search.deep"} & sys.modules.keys()
    assert not list(tmp_path.rglob("__pycache__"))


def test_it_travels_to_a_cluster_without_its_folder(tmp_path, cluster):
    asks = PROJECT["mine.py"] + "assert player(None, None) == 6"
    spec = parse_player(str(write(tmp_path / "work", PROJECT | {"mine.py": asks})))
    broken = parse_player(str(write(tmp_path / "work", PROJECT | {"utils.py": "1 / 0"})))
    shutil.rmtree(tmp_path / "work")
    with ClusterExecutor(cluster.address) as executor:
        good, bad = executor.map(partial(load_error, MoveLimits()), [spec, broken])
    assert good == ""
    assert "utils.py, line 1: ZeroDivisionError" in bad


@anywhere
def test_each_game_has_fresh_helpers_and_data(isolated):
    files = {
        "count.py": b"calls = []\n"
        b"def more():\n    calls.append(1)\n    with open('d/n', 'a') as f: f.write('x')\n"
        b"    return len(calls) + len(open('d/n').read())",
        "d/n": b"",
    }
    bundle = bundle_of("m.py", f"import count\n{playing('count.more()')}".encode(), files)
    with closing(python_bot(PlayerSpec.of(bundle, Limits()), MoveLimits(isolated=isolated))) as bot:
        for _ in range(2):
            bot.begin(0)
            assert [bot.choose(Board()).move for _ in range(2)] == [2, 4]


@pytest.mark.parametrize("helper", ["h.py", "lib/h.py"])
def test_two_players_never_see_each_others_helpers(tmp_path, helper):
    main = "import sys\nsys.path.append('lib')\n" + playing("__import__('h').MOVE")
    a, b = (write(tmp_path / n, {"m.py": main, helper: f"MOVE = {n}"}) for n in "12")
    with bot_for(a) as first, bot_for(b) as second:
        first.begin(0)
        second.begin(0)
        assert [bot.choose(Board()).move for bot in (first, second, first)] == [1, 2, 1]


def test_a_helper_hides_a_loaded_module_only_from_its_own_program(tmp_path):
    files = {"m.py": f"import pytest\n{playing('pytest.MOVE')}", "pytest.py": "MOVE = 5"}
    assert first_move(write(tmp_path, files)) == 5
    assert sys.modules["pytest"] is pytest


@pytest.mark.parametrize(
    ("main", "move"),
    [
        ("from random import pick\n" + playing("pick()"), 7),
        ("import random as r\n" + playing("r.pick()"), 7),
        ("import random\n" + playing("random.choice([3])"), 3),
    ],
)
def test_a_helper_named_like_a_standard_module_is_used_if_meant(tmp_path, main, move):
    helper = "import random\ndef pick(): return random.choice([7])"
    assert first_move(write(tmp_path, {"m.py": main, "random.py": helper})) == move


def test_a_library_below_the_users_folder_is_no_helper(tmp_path, monkeypatch):
    main = f"import h, a_library\n{playing('1')}"
    path = write(tmp_path, {"m.py": main, "h.py": "", "venv/a_library.py": ""})
    monkeypatch.syspath_prepend(tmp_path / "venv")
    first_move(path)
    assert sys.modules.pop("a_library")


def test_numpy_is_seeded_for_a_helper():
    files = {"h.py": b"import numpy as np\nX = np.random.rand()"}
    code = UserCode(bundle_of("m.py", b"from h import X", files), seed=5)
    assert code.namespace["X"] == np.random.RandomState(5).rand()


@pytest.mark.slow
def test_the_class_lock_covers_helpers(tmp_path):
    helper = "import fourply\nM = fourply.alphabeta(fourply.Board(), lambda *_: 0, 1).move"
    path = write(tmp_path, {"m.py": f"import h\n{playing('h.M')}", "h.py": helper})
    with pytest.raises(Fault) as caught:
        first_move(path, isolated=True, in_class=True)
    assert caught.value.reason is FaultReason.USES_LIBRARY_SEARCH


def test_an_error_names_the_helpers_line_and_no_temporary_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"m.py": "import lib.h", "lib/h.py": "\nopen(__file__ + 'x')"})
    with pytest.raises(Fault) as caught:
        first_move("m.py", isolated=True)
    helper, fault = os.path.join("lib", "h.py"), caught.value  # noqa: PTH118
    assert fault.message.startswith(f"{helper}, line 2: FileNotFoundError")
    assert "open(__file__ + 'x')" in fault.evidence
    assert "bundle" not in fault.message + fault.evidence
    assert "importlib" not in fault.evidence


def test_a_syntax_error_names_the_helper(tmp_path):
    with pytest.raises(UserCodeError, match=r"h\.py, line 2: SyntaxError"):
        first_move(write(tmp_path, {"m.py": "import h", "h.py": "\ndef"}))


@pytest.mark.parametrize("read", ["'here.txt'", "Path(__file__).parent / 'beside.txt'"])
def test_paths_from_the_commands_own_folder_still_work(tmp_path, monkeypatch, read):
    monkeypatch.chdir(tmp_path)
    main = "from pathlib import Path\nopen('log.txt', 'w').close()\n"
    files = {"p/m.py": main + playing(f"int(Path({read}).read_text())")}
    files |= {"here.txt": "4", "p/here.txt": "1", "p/beside.txt": "4"}
    assert first_move(write(tmp_path, files)) == 4
    assert (tmp_path / "log.txt").exists()


AROUND = ["bob.py", "notes.txt", "book_1.txt", "w.npy", "m.json", "random.py", ".env", SEED_FILE]
AROUND += ["data/a.csv", "data/b.csv", "data/.key", "pkg/__init__.py", "pkg/a.py", "pkg/b.py"]


@pytest.mark.parametrize(
    ("source", "carried"),
    [
        ("import os, random\nrandom.choice('*'); os.listdir('.')", []),
        ("'''notes.txt'''\nopen('w.npy', 'wb')", []),
        (f"open('.env'); open('{SEED_FILE}'); open('../outside.txt'); open('link.txt')", []),
        ("open(f'{name}.txt'); open(name + '.py'); kind = 'data'; print('*', a + b)", []),
        ("os.path.join('data', name)", ["data/a.csv", "data/b.csv"]),
        ("open(f'data/{name}')", ["data/a.csv", "data/b.csv"]),
        ("def f():\n    import bob", ["bob.py"]),
        ("from pkg import a", ["pkg/__init__.py", "pkg/a.py"]),
        ("open(f'book_{n}.txt')", ["book_1.txt"]),
        ("open('book_' + str(n) + '.txt')", ["book_1.txt"]),
        ("open('book_%d.txt' % n)", ["book_1.txt"]),
        ("glob('*.npy')", ["w.npy"]),
        ("Path(__file__).with_suffix('.json')", ["m.json"]),
        ("open(here + '/notes.txt')", ["notes.txt"]),
        ("open(f'{here}/notes.txt')", ["notes.txt"]),
        ("os.path.join(here, 'data', 'a.csv')", ["data/a.csv"]),
        ("os.listdir('data')", ["data/a.csv", "data/b.csv"]),
    ],
)
def test_only_what_a_file_imports_or_names_belongs_to_it(tmp_path, source, carried):
    files = {"m.py": source, **dict.fromkeys([*AROUND, "../outside.txt"], "")}
    path = write(tmp_path / "home", files)
    if os.name != "nt":
        path.with_name("link.txt").symlink_to(tmp_path / "outside.txt")
    assert [name for name, _ in read_bundle(path).files] == carried


def test_the_size_limit_holds_for_a_player_that_travels(tmp_path):
    path = write(tmp_path, {"m.py": "open('big.bin')", "big.bin": ""})
    os.truncate(tmp_path / "big.bin", MAX_BUNDLE_BYTES + 1)
    with pytest.raises(InputError, match=r"uses big\.bin, .* limit of 20 MB"):
        parse_player(str(path))
    assert parse_player(str(path), travels=False).bundle.files


@pytest.mark.slow
def test_a_bundle_of_the_largest_size_reaches_a_worker(tmp_path):
    path = write(tmp_path, {"m.py": playing("len(open('big', 'rb').read()) // 10**7"), "big": ""})
    os.truncate(tmp_path / "big", MAX_BUNDLE_BYTES)
    assert first_move(path, isolated=True, in_class=True) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["'../data/n.txt'", "'_'.join('ab')", "'big.bin'"], ids=["above", "built", "large"]
)
def test_a_player_named_by_its_full_path_finds_what_its_copy_lacks(tmp_path, name):
    main = (
        "import sys\nfrom pathlib import Path\nhere = Path(__file__).parent\n"
        "sys.path.insert(0, str(here))\nimport count\n"
        f"with open(here / {name}) as file: first = int(file.read(1))\n"
    )
    files = {
        "bot/m.py": main + playing("first + count.more()"),
        "bot/count.py": "calls = []\ndef more():\n    calls.append(1)\n    return len(calls)",
    }
    path = write(tmp_path, files | dict.fromkeys(["data/n.txt", "bot/a_b", "bot/big.bin"], "3"))
    os.truncate(tmp_path / "bot/big.bin", MAX_BUNDLE_BYTES + 1)
    if name == "'big.bin'":
        with pytest.raises(InputError, match="limit of 20 MB"):
            read_bundle(path, is_confined=True)
    with closing(python_bot(parse_player(str(path)), MoveLimits())) as bot:
        for _ in range(2):
            bot.begin(0)
            assert bot.choose(Board()).move == 4
