import ast
import builtins
import json
import random
import subprocess
import symtable
import sys
import threading
from math import inf

import pytest
from peers import peer
from strategies import random_game

from fourply import Board, Solver
from fourply.adapters.export.carried_solver import CarriedSolver
from fourply.adapters.export.submission import submission_for
from fourply.adapters.kaggle import configuration_of, observation_of
from fourply.engine.scores import best_columns, outcome_of
from fourply.players.spec import parse_player

# bitbully scored each column of these. The first two are where the exported `strong` errs.
IN_THE_BOOK = {"42": {2, 6}, "43": {6}, "46": {2, 6}, "": {4}, "4513435": {3}}
PAST_THE_BOOK = {"67766154": {3}, "773263671": {2, 3, 7}, "563411672217": {3}}
QUIET = "773263671"


@pytest.fixture(scope="module")
def text():
    return submission_for(parse_player("perfect"))


@pytest.fixture(scope="module")
def code(text):
    return compile(text, "submission.py", "exec", dont_inherit=True)


class Game:
    """The file under Kaggle's rules of time, on a clock that only the agent's work moves on.

    It stands in for the compile, which takes `compile_seconds`. `score` is the solver.
    """

    def __init__(self, code, score=None, compile_seconds=0, overage=60):
        self.names, self.now, self.overage = {}, 0.0, overage
        self._score, self._compiled_at = score, compile_seconds
        exec(code, self.names)
        self.names["perf_counter"] = self._clock
        self.names["SOLVER"].ready_by = self._ready_by

    def _clock(self):
        self.now += 0.02
        return self.now

    def _ready_by(self, deadline, _):
        self.now = max(self.now, min(deadline, self._compiled_at))
        return self._score if self.now >= self._compiled_at else None

    def move(self, board):
        observation, configuration = observation_of(board), configuration_of(board)
        observation.remainingOverageTime, configuration.actTimeout = self.overage, 2
        started = self.now
        action = self.names["agent"](observation, configuration)
        self.seconds = self.now - started
        self.overage -= max(0, self.seconds - 2)
        assert self.overage >= 0
        assert type(action) is int
        assert action + 1 in board.legal_moves
        return action + 1


def never_finishes(*_):
    return None


def test_the_book_plays_the_best_move_without_numba(code):
    game, solver = Game(code), Solver()
    for moves, best in IN_THE_BOOK.items():
        assert game.move(Board(moves)) in best
    for seed in range(20):
        for board in list(random_game(random.Random(seed), 7, 6, 4, caution=1))[:8]:
            scores = {c: -solver.solve(board.play(c)) for c in board.legal_moves}
            assert game.move(board) in best_columns(board, scores)


@pytest.mark.parametrize("overage", [60, 3, 0])
@pytest.mark.parametrize("compile_seconds", [50, inf])
def test_a_slow_compile_and_a_slow_solver_never_use_up_the_overage(code, compile_seconds, overage):
    game = Game(code, never_finishes, compile_seconds, overage)
    for moves in ["", "42", *[QUIET] * 12]:
        game.move(Board(moves))
    assert game.overage >= min(overage, 4.5)


def test_it_borrows_for_the_outcome_but_not_for_the_exact_score(code):
    def only_the_outcome(mover, filled, least, most):
        if filled == board.filled:
            return 1 if (least, most) == (-1, 1) and game.now > 20 else None
        return -1 if filled == board.play(7).filled else 0

    board, game = Board(QUIET), Game(code, only_the_outcome)
    assert game.move(board) == 7
    assert game.seconds == pytest.approx(20, abs=0.2)
    assert game.move(board) == 7
    assert game.seconds < 2


def test_a_limit_of_seconds_holds_for_the_solver_and_the_engine_together(text):
    game = Game(text.replace("\nSECONDS = None\n", "\nSECONDS = 1\n"), never_finishes)
    game.move(Board(QUIET))
    assert game.seconds == pytest.approx(1, abs=0.2)


def test_other_boards_do_not_wait_for_the_solver(code):
    game = Game(code, compile_seconds=inf)
    for board in Board(width=6, height=7), Board(connect=5), Board(width=8, height=6):
        game.move(board)
    assert game.overage == 60


@pytest.fixture
def carried():
    before = set(sys.modules)
    yield CarriedSolver
    for name in set(sys.modules) - before:
        if name.startswith("fourply_solver_"):
            del sys.modules[name]


@pytest.mark.parametrize("source", ["import numba_is_missing", "def SlicedSolver(*_): 1 / 0"])
def test_a_solver_that_cannot_run_is_reported_once(carried, source, caplog):
    solver = carried(f"ORDERING_WEIGHTS = ()\n{source}")
    assert [solver.ready_by(inf, None) for _ in range(2)] == [None, None]
    assert caplog.text.count("the engine will play") == 1


HELD_COMPILE = """
import sys
sys.may_compile.wait()
ORDERING_WEIGHTS = ()
class SlicedSolver:
    def __init__(self, *_): pass
    def score(self, *_): return 7
"""


def test_a_compile_goes_on_past_a_deadline_and_serves_later_games(carried, monkeypatch):
    monkeypatch.setattr(sys, "may_compile", threading.Event(), raising=False)
    solver = carried(HELD_COMPILE)
    assert solver.ready_by(0, None) is None
    sys.may_compile.set()
    assert solver.ready_by(inf, None)() == 7
    assert carried(HELD_COMPILE).ready_by(0, None)() == 7


def test_the_file_and_its_solver_define_every_name_that_they_use(text, code):
    def used_in(scope):
        yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
        for inner in scope.get_children():
            yield from used_in(inner)

    names = Game(code).names
    assert [name for name, value in names.items() if callable(value)][-1] == "agent"
    assert text.isascii()
    for source, packages in (
        (text, set()),
        (names["SOLVER"]._source, {"numba", "numpy", "llvmlite"}),
    ):
        top = symtable.symtable(source, "submission.py", "exec")
        defined = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_local()}
        assert set(used_in(top)) <= {*defined, *vars(builtins)}
        tree = ast.parse(source)
        imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        modules = {getattr(it, "module", alias.name) for it in imports for alias in it.names}
        assert {name.partition(".")[0] for name in modules} - sys.stdlib_module_names == packages


def asked(boards, seconds):
    clock = {"actTimeout": seconds}
    return [(observation_of(board), {**configuration_of(board), **clock}) for board in boards]


def answers(flags, loading, text, questions):
    code = f"import json, sys\ntext, asked = json.load(sys.stdin)\n{loading}\n"
    code += "print(json.dumps([agent(*seen) + 1 for seen in asked]))"
    command, given = [sys.executable, *flags, "-c", code], json.dumps([text, questions])
    return json.loads(subprocess.check_output(command, input=given, text=True).splitlines()[-1])


def test_it_runs_with_no_package_installed(text):
    questions = asked(map(Board, ["42", "43", "1212127", "17272663311"]), 0.01)
    for observation, _ in questions:
        observation.remainingOverageTime = 0
    moves = answers(["-I", "-S"], "exec(text)", text, questions)
    assert moves[:3] == [2, 6, 2]
    assert moves[3] in range(1, 8)


UNDER_KAGGLE = """
sys.modules["fourply"] = None
from kaggle_environments.agent import get_last_callable
agent = get_last_callable(text)
"""


@pytest.mark.slow
def test_under_kaggles_loader_its_own_solver_plays_the_best_moves(text):
    peer("kaggle_environments")
    solver, games = Solver(), (random_game(random.Random(s), 7, 6, 4, caution=1) for s in range(12))
    boards = [board for game in games for board in list(game)[14:-1]]
    best = [
        best_columns(board, {c: -solver.solve(board.play(c)) for c in board.legal_moves})
        for board in boards
    ]
    questions = asked([*map(Board, PAST_THE_BOOK), *boards], 10_000)
    moves = answers(["-I"], UNDER_KAGGLE, text, questions)
    pairs = zip(moves, [*PAST_THE_BOOK.values(), *best], strict=True)
    assert [(move, right) for move, right in pairs if move not in right] == []
    assert {-1, 0, 1} == {outcome_of(solver.solve(board)) for board in boards}
