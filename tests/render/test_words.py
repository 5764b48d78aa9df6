from fractions import Fraction
from math import inf

import pytest

import fourply as fp
from fourply.render.words import duration_text, number_text, value_text


@pytest.mark.parametrize(
    ("moves", "depth", "words"),
    [("445566", 1, "X wins in 1"), ("4455", 3, "X wins in 2"), ("44556", 4, "X wins in 1")],
)
def test_forced_wins_count_the_winners_moves(moves, depth, words):
    board = fp.Board(moves)
    value = fp.alphabeta(board, fp.Heuristic(), depth).value
    assert value_text(value, board) == words


@pytest.mark.parametrize(
    ("number", "text"),
    [(0.1 + 0.2, "+0.3"), (-0.0, "0"), (-7, "-7"), (-inf, "-∞"), (Fraction(1, 4), "+0.25")],
)
def test_numbers(number, text):
    assert number_text(number, signed=True) == text


def test_durations_are_rounded():
    texts = [duration_text(seconds) for seconds in (0.01, 600, 123.4 * 86400)]
    assert texts == ["about 1 second", "about 10 minutes", "about 120 days"]
