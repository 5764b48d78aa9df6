import inspect

import naive
import pytest
from hypothesis import given
from strategies import boards

from fourply import Board, EvaluationError, FourplyError, GameOverError, Heuristic, course

EXAMPLE = Board("53636665536")
CELLS = Heuristic.load("cells")


def test_other_player():
    assert (course.other_player("X"), course.other_player("O")) == ("O", "X")


@pytest.mark.parametrize(
    ("board", "ending"),
    [
        (Board(), None),
        (EXAMPLE, None),
        (Board("1212121"), "X"),
        (Board("211131416572345677654327654322345677654321"), "O"),
        (Board("1234", width=4, height=1), "draw"),
    ],
    ids=repr,
)
def test_c4_end(board, ending):
    assert course.c4_end(board) == ending


def test_open_runs_in_the_example():
    assert course.open_columns(EXAMPLE, "X") == (1, 0)
    assert course.open_columns(EXAMPLE, "O") == (0, 1)
    assert course.open_rows(EXAMPLE, "X") == ((0, 0), (0, 0), (1, 0))


@given(boards(any_rules=True))
def test_open_runs_match_a_cell_by_cell_count(board):
    grid = naive.Grid(board)

    def counts(player, directions, *ends):
        lengths = [
            len(stones)
            for before, stones, after in grid.runs(player, directions)
            if (grid[before] == ".", grid[after] == ".") == ends
        ]
        return lengths.count(2), lengths.count(3)

    left_right_both = [(True, False), (False, True), (True, True)]
    for player in "XO":
        rows = tuple(counts(player, naive.HORIZONTAL, *ends) for ends in left_right_both)
        diagonals = tuple(counts(player, naive.DIAGONAL, *ends) for ends in left_right_both)
        assert course.open_rows(board, player) == rows
        assert course.open_diagonals(board, player) == diagonals
        assert course.open_columns(board, player) == counts(player, naive.VERTICAL, False, True)


@pytest.mark.parametrize(
    ("moves", "for_x"),
    [("", 0), ("53636665536", -1), ("13121", 1), ("1212121", 99), ("1122334", 100)],
)
@pytest.mark.parametrize("player_up", "XO")
def test_simple_eval(moves, for_x, player_up):
    assert course.simple_eval(Board(moves), "X", player_up) == for_x
    assert course.simple_eval(Board(moves), "O", player_up) == -for_x


def test_from_player_up_negates_when_the_opponent_is_up():
    eval_fn = course.from_player_up(lambda board, player_up: {"X": 3, "O": 5}[player_up])
    assert [eval_fn(EXAMPLE, *players) for players in ("XX", "OX", "OO", "XO")] == [3, -3, 5, -5]
    assert list(inspect.signature(eval_fn).parameters) == ["board", "max_player", "player_up"]


@pytest.mark.parametrize("depth", [1, 2])
def test_a_helper_that_returns_nothing_is_named(depth):
    def forgetful(board, player_up):
        pass

    with pytest.raises(EvaluationError, match=r"forgetful.* returned None"):
        course.ab_minimax(Board(), "X", course.from_player_up(forgetful), depth)


def test_ab_minimax_is_the_strict_form():
    leaves = []

    def counted(board, max_player, player_up):
        leaves.append(board)
        return CELLS(board, max_player, player_up)

    assert course.ab_minimax(Board(), "X", counted, 5) == 2
    assert len(leaves) == 12_286


@pytest.mark.parametrize(("depth", "moves"), [(1, {4}), (4, {3, 6})])
def test_a_created_player_searches_to_its_depth(depth, moves):
    assert course.create_ab_minimax_player(CELLS, depth)(Board("445"), "O") in moves


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (course.ab_minimax, (Board("4"), "X", CELLS, 2), "O is to move .*, not X"),
        (course.ab_minimax, (Board(), "red", CELLS, 2), "'X' or 'O', not 'red'"),
        (course.ab_minimax, (Board(), "X", CELLS, 0), "depth .* at least 1, not 0"),
        (course.ab_minimax, (Board(), "X", CELLS, None), "depth .* not None"),
        (course.ab_minimax, (Board(), "X", 4, 4), "needs a function"),
        (course.ab_minimax, ([4, 4], "X", CELLS, 2), "Expected a Board"),
        (course.create_ab_minimax_player, (CELLS, -1), "depth .* not -1"),
        (course.create_ab_minimax_player, (4, CELLS), "needs a function"),
        (course.from_player_up, (7,), "Expected a function"),
        (course.other_player, ("x",), "'X' or 'O', not 'x'"),
        (course.open_rows, (Board(), 1), "'X' or 'O', not 1"),
        (course.open_columns, ("X", Board()), "Expected a Board"),
        (course.c4_end, ("4453",), "Expected a Board"),
    ],
)
def test_bad_arguments(function, arguments, message):
    with pytest.raises(FourplyError, match=message):
        function(*arguments)


@pytest.mark.parametrize("player", "XO")
def test_a_finished_game_is_refused_whoever_asks(player):
    with pytest.raises(GameOverError, match="X won with move 7"):
        course.ab_minimax(Board("1212121"), player, CELLS, 2)
