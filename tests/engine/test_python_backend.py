"""The engine where it is not compiled: on any board, and with nothing installed."""

import json
import logging
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import boards, heuristics

import fourply as fp

CELLS = fp.Heuristic.load("cells")


def in_python(heuristic, board, depth):
    with patch("fourply.engine.engine.is_compiled", return_value=False):
        return fp.Engine(heuristic).search(board, depth)


def assert_is_minimax(heuristic, board, depth):
    found = in_python(heuristic, board, depth)
    wanted = fp.minimax(board, heuristic, depth, order="centre-first")
    assert (found.value, found.line, found.depth) == (wanted.value, wanted.line, depth)
    assert type(found.value) is int


@st.composite
def problems(draw, rules):
    """A board, and the greatest depth that plain minimax can afford on it."""
    board = draw(boards(rules=[draw(rules)]))
    return board, max(d for d in range(1, 9) if len(board.legal_moves) ** d <= 150)


@pytest.mark.slow
@given(heuristics(), problems(st.tuples(st.integers(1, 8), st.integers(1, 8), st.integers(3, 6))))
def test_the_value_and_line_are_minimaxs(heuristic, problem):
    assert_is_minimax(heuristic, *problem)


@pytest.mark.slow
@given(heuristics(), problems(st.tuples(*(st.integers(least, 20) for least in (1, 1, 3)))))
def test_they_are_on_the_largest_boards_too(heuristic, problem):
    assert_is_minimax(heuristic, *problem)


@given(heuristics(), boards(), st.integers(1, 5))
@pytest.mark.slow
def test_the_two_back_ends_agree(heuristic, board, depth):
    found, wanted = in_python(heuristic, board, depth), fp.Engine(heuristic).search(board, depth)
    assert (found.value, found.line) == (wanted.value, wanted.line)


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
@pytest.mark.parametrize("empty", [1, 2, 3])
@pytest.mark.parametrize(
    ("moves", "rules", "winner"),
    [
        ("211131416572345677654327654322345677654321", {}, "O"),
        ("2222333314111444", {"width": 4, "height": 4}, None),
    ],
)
def test_the_last_cell_wins_or_draws_whatever_the_weights_say(moves, rules, winner, empty, depth):
    end = fp.Board(moves, **rules)
    assert (end.ply, end.winner) == (end.width * end.height, winner)
    assert_is_minimax(fp.Heuristic({"to-move": 9}), fp.Board(moves[:-empty], **rules), depth)


def test_decimal_weights_give_exactly_zero_where_nothing_differs():
    heuristic = fp.Heuristic({"lines-through-stone": 0.1, "middle-column": 0.7})
    assert repr(in_python(heuristic, fp.Board("4", height=2), 1).value) == "0.0"


def test_other_boards_fall_back_and_say_so(caplog):
    board = fp.Board([1, 2], width=11, height=11, connect=5)
    with caplog.at_level(logging.WARNING):
        result = fp.Engine(CELLS).search(board, 2)
    assert result.value == fp.minimax(board, CELLS, 2).value
    assert "falls back" in caplog.text


SEARCHES = """
import json, fourply as fp
boards = fp.Board("4453"), fp.Board("45", width=9, height=7)
print(json.dumps([fp.Engine().search(board, 4).value for board in boards]))
"""


@pytest.mark.parametrize(
    ("flags", "start"),
    [
        pytest.param([], "import sys; sys.modules['numba'] = None", id="without Numba"),
        pytest.param(["-S"], "", id="with only the standard library"),
    ],
)
@pytest.mark.slow
def test_it_works_and_says_once_that_it_is_slower(flags, start):
    command = [sys.executable, *flags, "-c", start + SEARCHES]
    done = subprocess.run(command, cwd=Path(fp.__file__).parents[1], capture_output=True, text=True)
    assert done.stderr == "Numba cannot be imported, so the engine uses the slower Python search.\n"
    strong, searched = (
        fp.Heuristic.load("strong"),
        (fp.Board("4453"), fp.Board("45", width=9, height=7)),
    )
    assert json.loads(done.stdout) == [fp.alphabeta(board, strong, 4).value for board in searched]


@pytest.mark.slow
def test_numba_loads_with_an_engine_so_no_time_limit_pays_for_it():
    code = (
        "import sys, fourply; assert 'numba' not in sys.modules; "
        "fourply.Engine(); assert 'fourply.kernels.search' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
