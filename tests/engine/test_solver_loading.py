"""The solver loads Numba only for a search, and does what it can without it."""

import json
import subprocess
import sys

import pytest

from fourply.arena.openings import balanced_openings
from fourply.engine.book import shipped_book

BLOCK_NUMBA = "import sys; sys.modules['numba'] = None\n"
LAST_BOOK_PLY = "444444333333"[: shipped_book().plies]
PAST_THE_BOOK = "4445555422111"


def run(code, *arguments):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def command_without_numba(*arguments):
    return run(
        BLOCK_NUMBA + "import runpy; runpy.run_module('fourply', {}, '__main__')", *arguments
    )


def test_the_book_answers_without_loading_numpy():
    done = run("""
import sys, fourply as fp
solver = fp.Solver()
solver.reset()
print(solver.solve(fp.Board("4453"), seconds=1), solver.best_move(fp.Board()))
print(solver.analyse(fp.Board())[1], solver.solve_many([fp.Board("4455")]), solver.nodes)
print("numpy" in sys.modules, solver.scorer.table)
""")
    assert done.stdout == "-2 4\n-2 [18] 0\nFalse None\n"


def test_without_numba_a_search_says_what_it_needs():
    done = run(f"""{BLOCK_NUMBA}
import fourply as fp
print(fp.Solver().solve(fp.Board("4453")))
try:
    fp.Solver().solve(fp.Board("{PAST_THE_BOOK}"))
except fp.FourplyError as error:
    print(error)
""")
    assert done.stdout.startswith("-2\n")
    assert "pip install --upgrade numba" in done.stdout


@pytest.mark.slow
def test_without_numba_an_array_is_checked_and_labelled_from_the_book():
    done = run(f"""{BLOCK_NUMBA}
import fourply as fp
array = fp.to_array([fp.Board(), fp.Board()], "kaggle")
print(fp.Solver().analyse_many(array, "kaggle")[1].tolist())
array[1, 0, 0] = 1
fp.Solver().analyse_many(array, "kaggle")
""")
    assert done.stdout == "[-2, -1, 0, 1, 0, -1, -2]\n"
    assert "index 1" in done.stderr


@pytest.mark.slow
def test_without_numba_the_openings_are_the_same():
    code = "from fourply.arena.openings import *; print([b.moves for b in balanced_openings(9, 1)])"
    assert run(BLOCK_NUMBA + code).stdout == f"{[b.moves for b in balanced_openings(9, 1)]}\n"


@pytest.mark.slow
def test_without_numba_solve_shows_all_that_the_book_knows():
    report = json.loads(command_without_numba("solve", "4453", "--json").stdout)
    assert (report["score"], len(report["columns"])) == (-2, 7)
    for arguments, shown in [(["4453", "--line"], "Best move"), ([LAST_BOOK_PLY], "(score ")]:
        done = command_without_numba("solve", *arguments)
        assert done.returncode == 2
        assert shown in done.stdout
        assert "needs Numba" in done.stderr


@pytest.mark.slow
def test_without_numba_a_match_is_played():
    done = command_without_numba("match", "level-3", "cells", "--pairs", "2", "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("call", ["solve(board", "solve_many([board]"])
def test_a_time_limit_does_not_pay_for_loading(call):
    done = run(f"""
import sys, time, fourply as fp
slow = lambda name: name == "fourply.kernels.solver.prove" and time.sleep(1.5)
sys.addaudithook(lambda event, arguments: event == "import" and slow(arguments[0]))
board = fp.Board("44455554221")
print(fp.Solver(book=False).{call}, seconds=1))
""")
    assert done.stdout.strip("[]\n") == "-15"
