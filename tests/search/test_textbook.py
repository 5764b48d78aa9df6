"""The figures that courses teach from, and what a search promises an `eval_fn`."""

from fractions import Fraction
from functools import partial
from math import inf, nan

import numpy as np
import pytest

from fourply import Board, EvaluationError, FourplyError, Heuristic, alphabeta, deepen, minimax

CELLS = Heuristic.load("cells")
strict = partial(alphabeta, cut_on_equal=False)


@pytest.fixture(params=[minimax, alphabeta, strict, deepen], ids=["minimax", ">=", ">", "deepen"])
def search(request):
    return request.param


@pytest.mark.parametrize(("depth", "leaves"), list(enumerate([7, 49, 343, 2_401, 16_807], 1)))
def test_minimax_visits_everything(depth, leaves):
    result = minimax(Board(), lambda *_: 0, depth)
    assert (result.depth, result.leaves) == (depth, leaves)
    assert result.nodes == sum(7**ply for ply in range(depth + 1))


@pytest.mark.parametrize(
    ("search", "leaves"), [(minimax, 16_807), (strict, 12_286), (alphabeta, 3_155)]
)
def test_the_empty_board_at_depth_five(search, leaves):
    result = search(Board(), CELLS, 5)
    assert (result.value, result.move, result.leaves) == (7, 2, leaves)


def test_eval_fn_is_called_only_at_leaves_and_with_the_right_players(search):
    calls = []

    def spy(board, max_player, player_up):
        calls.append((board.ply, board.is_over, max_player, player_up))
        return CELLS(board, max_player, player_up)

    result = search(Board("3121217"), spy, depth=2)  # O wins at once in column 1
    at_a_win, at_the_cut_off = (8, True, "O", "X"), (9, False, "O", "O")
    first_iteration = {(8, False, "O", "X")} if search is deepen else set()
    assert set(calls) - {(9, True, "O", "O")} == {at_a_win, at_the_cut_off} | first_iteration
    assert len(calls) == result.leaves


@pytest.mark.parametrize(
    "value", [0.1, -3, 2**53 + 1, inf, -inf, Fraction(1, 3), np.float32(2)], ids=repr
)
@pytest.mark.parametrize("moves", ["", "111111", "121212"])
def test_values_come_up_unchanged_with_a_legal_move(search, value, moves):
    board = Board(moves)
    result = search(board, lambda *_: value, depth=2)
    assert (result.value, result.move) == (value, board.legal_moves[0])


def test_a_finished_game_is_worth_what_eval_fn_says(search):
    result = search(Board("121212"), lambda board, *_: -5 if board.is_over else 0, depth=1)
    assert (result.move, result.value) == (2, 0)


@pytest.mark.parametrize("value", [None, nan, np.float64(nan), "3", (3, 4), 1j], ids=repr)
def test_a_non_number_is_an_error_that_shows_the_board(search, value):
    with pytest.raises(EvaluationError, match="must return a number") as caught:
        search(Board("44"), lambda *_: value, depth=1)
    assert repr(value) in str(caught.value)
    assert str(Board("441")) in str(caught.value)


def test_an_eval_fn_that_raises_is_named_with_its_call(search):
    def broken(board, max_player, player_up):
        return 1 / 0

    with pytest.raises(EvaluationError) as caught:
        search(Board("44"), broken, depth=1)
    assert "broken(Board('441'), 'X', 'O') raised ZeroDivisionError" in str(caught.value)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_ctrl_c_is_not_taken_for_a_fault_of_eval_fn(search):
    def interrupted(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search(Board(), interrupted, depth=2)


@pytest.mark.parametrize("eval_fn", [None, "strong", 4])
def test_eval_fn_must_be_a_function(search, eval_fn):
    with pytest.raises(FourplyError, match="needs a function"):
        search(Board(), eval_fn, depth=2)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("centre", "Did you mean 'centre-first'"),
        (lambda board: [4], "must give each of"),
        (lambda board: [4] * 7, "must give each of"),
        (lambda board: None, "must give each of"),
    ],
)
def test_bad_order(search, order, message):
    with pytest.raises(FourplyError, match=message):
        search(Board(), CELLS, depth=2, order=order)


def test_a_complex_value_of_any_type_is_refused():
    with pytest.raises(EvaluationError, match="must return a number"):
        alphabeta(Board(), lambda *_: np.complex64(1j), 1)


def test_a_long_wrong_value_is_cut_short():
    with pytest.raises(EvaluationError, match=r"returned \[0, 1, 2, 3, 4, 5, \.\.\.\], and"):
        alphabeta(Board(), lambda *_: list(range(500)), 1)
