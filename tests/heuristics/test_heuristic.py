"""The weighted sum, finished games, and the arguments that `Heuristic` refuses."""

import pickle
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from strategies import boards, games, heuristics

from fourply import WIN, Board, FourplyError, Heuristic, WeightsError
from fourply.heuristics.heuristic import PRESETS
from fourply.heuristics.values import moves_to_win


@given(games(), heuristics(decimal=True))
def test_heuristics_are_reflexive(game, heuristic):
    for board in (game[len(game) // 2], game[-1]):
        assert heuristic(board, "X", board.to_move) == -heuristic(board, "O", board.to_move)


@given(boards(any_rules=True), heuristics(decimal=True))
def test_the_value_is_the_sum_of_weight_times_frequency(board, heuristic):
    parts = heuristic.explain(board, "O")
    assert {part.feature: part.weight for part in parts} == heuristic.weights
    for part in parts:
        assert part.frequency == part.own - part.opposing
        assert part.product == float(Fraction(str(part.weight)) * part.frequency)
    total = sum(part.product for part in parts)
    assert heuristic(board, "O", board.to_move) == pytest.approx(total, abs=1e-6)


def test_weights_may_be_missing_negative_or_decimal():
    board = Board("445")  # X leads by one open two, and the middle column is level
    assert Heuristic()(board, "X", "O") == 0
    assert Heuristic({"two-in-a-row-2-ends": -2.5, "middle-column": 9})(board, "X", "O") == -2.5


def test_whole_weights_give_whole_values():
    assert type(Heuristic({"middle-column": np.int32(3)})(Board("4"), "X", "O")) is int


@pytest.mark.parametrize(
    ("board", "for_x"),
    [
        (Board("1212121"), 10**12 - 7),
        (Board("211131416572345677654327654322345677654321"), 42 - 10**12),
        (Board("213", width=3, height=1), 0),
    ],
    ids=["win", "loss", "draw"],
)
def test_a_finished_game_is_valued_by_its_result_alone(board, for_x):
    assert Heuristic({"middle-column": 5, "to-move": 1})(board, "X", board.to_move) == for_x


@pytest.mark.parametrize(
    ("value", "moves"),
    [(WIN - 5, 1), (WIN - 9, 3), (6 - WIN, 1), (8 - WIN, 2), (7, None), (inf, None)],
)
def test_a_win_is_counted_in_the_winners_moves(value, moves):
    assert moves_to_win(value, Board("4455")) == moves


def test_presets():
    assert Heuristic.load("cells").weights == {"lines-through-stone": 1}
    runs = {f"{n}-in-a-row-{ends}" for n in ("two", "three") for ends in ("1-end", "2-ends")}
    assert set(Heuristic.load("basic").weights) == {"middle-column", *runs}
    # Whole weights are what make the engine's values equal the textbook's exactly.
    assert {type(w) for name in PRESETS for w in Heuristic.load(name).weights.values()} == {int}


@given(heuristics(decimal=True))
def test_a_heuristic_survives_pickle_and_repr(heuristic):
    assert len({heuristic, pickle.loads(pickle.dumps(heuristic)), eval(repr(heuristic))}) == 1


def test_heuristics_differ_by_weights_and_by_patterns():
    assert Heuristic({"threat": 1}) != Heuristic({"threat": 2})
    assert Heuristic({}, {"a": {"patterns": "XX"}}) != Heuristic({}, {"a": {"patterns": "X_"}})


def test_weights_cannot_change_behind_a_heuristics_back():
    weights = {"middle-column": 1}
    heuristic = Heuristic(weights)
    weights["middle-column"] = 2
    with pytest.raises(TypeError):
        heuristic.weights["middle-column"] = 3
    assert heuristic.weights == {"middle-column": 1}


def test_a_definition_replaces_the_shipped_feature_of_its_name():
    heuristic = Heuristic({"split-three": 1}, {"split-three": {"patterns": ["X"]}})
    assert heuristic(Board("4"), "X", "O") == 1


@pytest.mark.parametrize("typed", ["Middle Column", "middle_column", " MIDDLE-column "])
def test_names_are_read_as_typed(typed):
    assert Heuristic({typed: 3}).weights == {"middle-column": 3}


@pytest.mark.parametrize("weight", [nan, inf, -inf, "3", None, True, 1j, [3]], ids=repr)
def test_a_weight_must_be_a_finite_number(weight):
    with pytest.raises(WeightsError, match="weight of 'threat' must be a finite number"):
        Heuristic({"threat": weight})


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ({"midle-colum": 1}, "Unknown feature 'midle-colum'. Did you mean 'middle-column'"),
        ({"threat": 1, "Threat": 2}, "'threat' is given twice"),
        ({3: 1}, "3 is not a name"),
        ([1, 2], "must be a table"),
        ({"middle-column": -(10**11)}, "too large"),
        ({"middle-column": 10**400}, "too large"),
        ({"to-move": WIN // 2}, "too large"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(WeightsError, match=message):
        Heuristic(weights)


def test_weights_are_too_large_only_where_they_could_pass_for_a_win():
    assert Heuristic({"to-move": WIN // 2 - 1})(Board(), "X", "X") == WIN // 2 - 1
    heuristic = Heuristic({"middle-column": 5 * 10**10})
    with pytest.raises(WeightsError, match="on a 7x20 board"):
        heuristic(Board(height=20), "X", "X")


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ({}, "needs patterns"),
        ({"patterns": []}, "needs patterns"),
        ({"patterns": [3]}, "needs patterns"),
        ({"patterns": ["XX.X"]}, r"has '\.'"),
        ({"patterns": ["##"]}, "a cell that is not #"),
        ({"patterns": [""]}, "a cell that is not #"),
        ({"patterns": ["X" * 23]}, "at most 22 cells"),
        ({"pattern": ["XX"]}, "Did you mean 'patterns'"),
        ({"patterns": ["XX"], "directions": ["diagonals"]}, "Did you mean 'diagonal'"),
        ({"patterns": ["XX"], "directions": []}, "needs directions"),
        ({"patterns": ["X_"], "empty-rows": 1}, "Choose from odd, even, own, opposing"),
        ("XX_X", "must be a table"),
    ],
)
def test_bad_definitions(definition, message):
    with pytest.raises(WeightsError, match=f"Feature 'mine'.*{message}"):
        Heuristic({"mine": 1}, {"mine": definition})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((Board(), "red", "X"), "'X' or 'O', not 'red'"),
        ((Board(), "X", None), "'X' or 'O', not None"),
        (("4453", "X", "X"), "Expected a Board"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(FourplyError, match=message):
        Heuristic()(*arguments)
