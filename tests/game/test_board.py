"""`Board` as a value, and what it refuses."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from strategies import games

from fourply import Board, ColumnFullError, FourplyError, GameOverError, NoSuchColumnError, Player


def test_diagram():
    assert str(Board("53636665536")).splitlines() == [
        ". . . . . . .",
        ". . . . . X .",
        ". . . . . X .",
        ". . O . X O .",
        ". . O . O X .",
        ". . O . X X .",
        "1 2 3 4 5 6 7",
    ]


def test_a_wide_diagram_keeps_its_columns_in_line():
    assert str(Board([10, 1], width=10, height=1)).splitlines() == [
        " O  .  .  .  .  .  .  .  .  X",
        " 1  2  3  4  5  6  7  8  9 10",
    ]


def test_playing_leaves_the_board_as_it_was():
    board = Board("445")
    after = board.play(3)
    assert (board.moves, board.ply, board.to_move, board[3, 1]) == ((4, 4, 5), 3, "O", None)
    assert (after.moves, after.ply, after.to_move, after[3, 1]) == ((4, 4, 5, 3), 4, "X", "O")
    with pytest.raises(AttributeError):
        board.to_move = "X"


def test_boards_are_equal_by_stones_and_rules():
    assert len({Board("1234"), Board("3214"), Board("1432")}) == 1
    assert Board("1234") != Board("2143")
    assert Board("1") != Board("1", width=8)
    assert Board("1") != Board("1", connect=5)
    assert Board("1") != "1"


@pytest.mark.parametrize("moves", [[4, 4, 5], (4, 4, 5), np.array([4, 4, 5]), map(int, "445")])
def test_moves_may_be_any_iterable_of_whole_numbers(moves):
    board = Board(moves)
    assert board == Board("445")
    assert {type(move) for move in board.moves} == {int}


@given(games())
def test_a_board_survives_pickle_copy_and_repr(game):
    board = game[-1]
    for twin in (pickle.loads(pickle.dumps(board)), copy.deepcopy(board), eval(repr(board))):
        assert (twin, twin.moves, twin.winner) == (board, board.moves, board.winner)


def test_players_are_strings():
    assert Player("X") is Player.X
    assert f"{Player.X} {Player.X.opponent!r}" == "X 'O'"


@pytest.mark.parametrize("column", [0, 8, -1, "4", 4.0, True, None, [4]], ids=repr)
def test_no_such_column(column):
    with pytest.raises(NoSuchColumnError, match="Columns count from 1 to 7"):
        Board().play(column)


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ("4444444", ColumnFullError, "Move 7: Column 4 is full. Choose from 1, 2, 3, 5, 6, 7"),
        ("3302", NoSuchColumnError, "Move 3: There is no column 0"),
        ("4x", NoSuchColumnError, "Move 2: There is no column 'x'"),
        ("4\N{SUPERSCRIPT TWO}", NoSuchColumnError, "Move 2"),
        ("12121213", GameOverError, "Move 8: .* X won with move 7"),
        (4453, FourplyError, 'a string such as "4453"'),
    ],
)
def test_a_bad_move_is_named(moves, error, message):
    with pytest.raises(error, match=message) as caught:
        Board(moves)
    assert isinstance(caught.value, ValueError)


def test_a_drawn_game_takes_no_more_moves():
    with pytest.raises(GameOverError, match="drawn with move 2"):
        Board("12", width=2, height=1).play(1)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"width": 0}, "width .* from 1 to 20, not 0"),
        ({"height": 21}, "height .* from 1 to 20, not 21"),
        ({"connect": 2}, "line length .* from 3"),
        ({"width": 7.0}, "whole number"),
        ({"width": 10}, "digits are ambiguous"),
    ],
)
def test_bad_rules(rules, message):
    with pytest.raises(FourplyError, match=message):
        Board("1", **rules)


@pytest.mark.parametrize("cell", [(0, 1), (1, 0), (8, 1), (1, 7), (-1, -1), 4, "d1", (1, 2, 3)])
def test_no_such_cell(cell):
    with pytest.raises(FourplyError, match="cell"):
        Board()[cell]
