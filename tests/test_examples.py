"""The examples run as a user runs them, and say what they should."""

import runpy
from pathlib import Path

import pytest
from hypothesis import given
from strategies import boards

from fourply import Heuristic

EXAMPLES = Path(__file__).parents[1] / "examples"

LAST_LINES = {
    "eval_fn.py": ("O plays column 3,", "O plays column 6,"),  # the only moves that do not lose
    "explain_a_position.py": "The value for X is 18.",  # an open two, 2, and two forks, 16
    "number_tree.py": "MAX takes branch 1, after reading 7 of the 9 leaves.",
    "two_players.py": "X wins:",
}


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.py")))
def test_example_runs_from_any_folder(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    assert capsys.readouterr().out.splitlines()[-1].startswith(LAST_LINES[name])


@given(boards())
def test_example_eval_fn_is_the_four_run_features(board):
    eval_fn = runpy.run_path(str(EXAMPLES / "eval_fn.py"))["eval_fn"]
    runs = Heuristic(
        {
            "two-in-a-row-1-end": 1,
            "two-in-a-row-2-ends": 2,
            "three-in-a-row-1-end": 5,
            "three-in-a-row-2-ends": 20,
        }
    )
    assert eval_fn(board, "O", board.to_move) == runs(board, "O", board.to_move)
