import ast
import json
import random
import subprocess
import symtable
import sys
import sysconfig
import venv
from math import inf
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from peers import peer
from strategies import KERNEL_RULES, OTHER_RULES, boards, games, heuristics, random_game

from fourply import Board, Engine, Heuristic, alphabeta
from fourply.adapters.export.submission import submission_for
from fourply.adapters.kaggle import configuration_of, observation_of
from fourply.heuristics.catalogue import CATALOGUE
from fourply.heuristics.decimals import unscaled
from fourply.heuristics.values import WIN
from fourply.players.spec import PlayerSpec, parse_player
from fourply.search.limits import Limits

OWN_PATTERNS = Path(__file__).parents[2] / "examples" / "own_pattern.toml"


def text_of(player):
    if isinstance(player, Heuristic):
        return submission_for(PlayerSpec("weights", "mine", source=player.to_toml()))
    return submission_for(parse_player(player))


def loaded(player):
    names = {}
    exec(compile(text_of(player), "submission.py", "exec", dont_inherit=True), names)
    return names


def seen(board):
    return observation_of(board), configuration_of(board)


def found(names, board, depth):
    search, *stones = names["PLAYER"].position(*seen(board))
    result = search.run(*stones, Limits(depth), inf)
    return result.value, result.line[0]


def expected(heuristic, board, depth):
    if board.geometry.fits_kernels:
        result = Engine(heuristic).search(board, depth)
    else:
        result = alphabeta(board, heuristic, depth, order="centre-first")
    return result.value, result.move


def crowded(rules, seed=0):
    return list(random_game(random.Random(seed), *rules, caution=1))[:-1]


@pytest.mark.slow
@pytest.mark.parametrize("feature", CATALOGUE)
def test_each_feature_exports_alone(feature):
    heuristic = Heuristic({feature: 3})
    names, counted = loaded(heuristic), set()
    for rules, seeds in [((7, 6, 4), [0, 1, 2, 3, 4, 74]), ((8, 7, 5), [0])]:
        geometry = names["Geometry"](*rules)
        weighted = ((3, names["terms_of"](names["FEATURES"][feature], geometry)),)
        evaluators = [names["evaluator"](weighted, geometry, side) for side in (0, 1)]
        for board in (board for seed in seeds for board in crowded(rules, seed)):
            value = evaluators[board.ply % 2](board.mover_stones, board.mover_stones ^ board.filled)
            assert value == heuristic(board, board.to_move, board.to_move)
            counted.add(value)
    assert any(counted), "these games never show the feature"


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(heuristics(), games(KERNEL_RULES), st.integers(1, 6))
def test_values_and_moves_are_the_engines(heuristic, game, depth):
    names = loaded(heuristic)
    depth = min(depth, 3) if game[0].width > 9 else depth
    for board in game[-2::-5]:
        assert found(names, board, depth) == expected(heuristic, board, depth)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 3)
@given(heuristics(), boards(rules=OTHER_RULES), st.integers(1, 3))
def test_on_other_boards_they_are_the_textbooks(heuristic, board, depth):
    assert found(loaded(heuristic), board, depth) == expected(heuristic, board, depth)


@settings(max_examples=settings().max_examples // 5)
@given(heuristics(decimal=True), boards(rules=[(7, 6, 4)]))
@pytest.mark.slow
def test_decimal_weights_agree_exactly(heuristic, board):
    value, move = found(loaded(heuristic), board, 4)
    scale = heuristic.terms(board.geometry).scale
    if scale and abs(value) < WIN / 2:
        value = unscaled(value, scale)
    assert (value, move) == expected(heuristic, board, 4)


@pytest.mark.parametrize("most_entries", [50, 500_000])
def test_a_deep_search_agrees_however_often_its_tables_fill(most_entries):
    names, strong = loaded("strong"), Heuristic.load("strong")
    names["_MOST_ENTRIES"] = most_entries
    for board in map(Board, ["", "4453", "53636665536", "44444433"]):
        assert found(names, board, 7) == expected(strong, board, 7)


@pytest.mark.parametrize("player", ["cells", Heuristic()])
@pytest.mark.parametrize(
    ("moves", "depth", "right"),
    [("445566", 3, {3, 7}), ("4255414", 4, {4}), ("21212", 2, {2}), ("12121", 2, {1})],
)
def test_the_cases_that_other_programs_got_wrong(player, moves, depth, right):
    assert found(loaded(player), Board(moves), depth)[1] in right


def seconds_taken(player, moves, overage=60, act_timeout=2, position="44"):
    """Each move's length on a clock that moves on by 2 ms whenever the search looks at it."""
    names, now, taken = loaded(player), [0.0], []

    def clock():
        now[0] += 0.002
        return now[0]

    names["perf_counter"] = clock
    for _ in range(moves):
        observation, configuration = seen(Board(position))
        observation.remainingOverageTime, configuration.actTimeout = overage, act_timeout
        started = now[0]
        assert names["agent"](observation, configuration) in range(7)
        taken.append(now[0] - started)
    return pytest.approx(taken, abs=0.01)


def test_it_keeps_to_kaggles_clock():
    assert seconds_taken("cells", 2) == [1, 1.8]
    assert seconds_taken("cells", 2, act_timeout=1) == [0.5, 0.9]
    assert seconds_taken("cells", 2, overage=0) == [1, 1]
    assert seconds_taken("cells", 1, overage=0, act_timeout=0) == [0]


@pytest.mark.parametrize("position", ["4455", "12121"])
def test_it_stops_once_the_result_is_proved_or_the_move_is_forced(position):
    assert seconds_taken("strong", 1, position=position).expected[0] < 0.1


def test_it_plays_the_best_move_of_a_depth_that_it_did_not_finish():
    board, cells = Board("44"), Heuristic.load("cells")
    moves = [alphabeta(board, cells, depth, order="centre-first").move for depth in (4, 5)]
    assert moves[0] != moves[1]
    search, *stones = loaded("cells")["PLAYER"].position(*seen(board))
    all_but_one = search.run(*stones, Limits(5), inf).nodes - 1
    assert loaded(f"cells@nodes={all_but_one}")["agent"](*seen(board)) + 1 == moves[1]


def test_a_limit_carries_over_and_may_borrow_a_share_of_the_overage():
    assert seconds_taken("cells@seconds=0.5", 2) == [0.5, 0.5]
    assert seconds_taken("cells@nodes=1", 1) == [0]
    assert seconds_taken("cells@depth=40", 2, overage=42) == [2, 2.8]  # 21 s over 21 moves
    assert seconds_taken("cells@seconds=99", 2, overage=0) == [1, 1]


def test_the_file_is_self_contained_and_ends_with_the_agent():
    text = text_of("strong")
    imports = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Import | ast.ImportFrom)]
    modules = {getattr(node, "module", alias.name) for node in imports for alias in node.names}
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names
    assert [name for name, value in loaded("strong").items() if callable(value)][-1] == "agent"
    assert text.isascii()
    assert "threat_planes" in text
    assert "def planes_of" not in text


def test_every_name_that_the_file_uses_is_defined():
    def used_in(scope):
        yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
        for inner in scope.get_children():
            yield from used_in(inner)

    names = loaded("strong")
    used = set(used_in(symtable.symtable(text_of("strong"), "submission.py", "exec")))
    assert used <= {*names, *names["__builtins__"]}


def test_users_words_stay_text():
    name, about = 'é-"three"-{0}-\\-😀', "'''\n\"\"\" {x}\nraise SystemExit # \x7f"
    heuristic = Heuristic({name: 2}, {name: {"patterns": ["XX_"], "description": about}})
    assert text_of(heuristic).isascii()
    assert loaded(heuristic)["FEATURES"][name].description == about


UNDER_KAGGLE = """
import importlib.util, json, sys
assert not any(map(importlib.util.find_spec, ["fourply", "numba"]))
from kaggle_environments.agent import get_last_callable
answers = []
for path, questions in json.load(sys.stdin):
    agent = get_last_callable(open(path).read(), path=path)
    names = agent.__globals__
    for *seen, depth in questions:
        search, *stones = names["PLAYER"].position(*seen)
        answers.append([search.run(*stones, names["Limits"](depth), 1e99).value, agent(*seen) + 1])
print(json.dumps(answers))
"""


@pytest.fixture
def questions(tmp_path):
    """Exported files with positions for them, and the right values and moves."""
    everything = tmp_path / "everything.toml"
    own = Heuristic.load(OWN_PATTERNS)
    weights = {name: 7 * index % 101 - 50 for index, name in enumerate(CATALOGUE)}
    everything.write_text(Heuristic({**weights, **own.weights}, own.definitions).to_toml())
    asked, answers = [], []
    for source, depth, sizes in [
        ("strong", 6, [(7, 6, 4), (6, 5, 4)]),
        (everything, 4, [(7, 6, 4), (9, 6, 4)]),
        (everything, 2, [(8, 7, 4), (7, 6, 5), (5, 4, 3)]),
    ]:
        path = tmp_path / f"submission{depth}.py"
        path.write_text(text_of(f"{source}@depth={depth}"))
        chosen = [board for rules in sizes for board in crowded(rules)[::5]]
        asked.append((str(path), [(*seen(board), depth) for board in chosen]))
        answers += [list(expected(Heuristic.load(source), board, depth)) for board in chosen]
    return json.dumps(asked), answers


@pytest.fixture
def python_without_fourply(tmp_path):
    """A new virtual environment, with links to this one's other packages."""
    root = tmp_path / "venv"
    venv.create(root, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": root}))
    for installed in Path(peer("kaggle_environments").__file__).parents[1].iterdir():
        if installed.suffix != ".pth" and not installed.name.startswith(("fourply", "numba")):
            (packages / installed.name).symlink_to(installed)
    return root / "bin" / "python"


def last_line(python, flags, code, given):
    command = [python, *flags, "-c", code]
    return subprocess.check_output(command, input=given, text=True).splitlines()[-1]


@pytest.mark.slow
def test_kaggles_own_loader_gets_the_same_values_without_fourply(python_without_fourply, questions):
    asked, answers = questions
    assert json.loads(last_line(python_without_fourply, ["-I"], UNDER_KAGGLE, asked)) == answers


def test_it_runs_with_no_package_installed():
    board = Board("4453")
    code = "import json, sys; text, seen = json.load(sys.stdin); exec(text); print(agent(*seen))"
    given = json.dumps([text_of("strong@depth=5"), seen(board)])
    action = int(last_line(sys.executable, ["-I", "-S"], code, given))
    assert action == Engine().search(board, 5).move - 1
