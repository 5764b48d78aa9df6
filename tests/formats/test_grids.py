import itertools
import random

import pytest
from hypothesis import given
from strategies import games, random_game

from fourply import Board, FourplyError
from fourply.formats.boards import move_order
from fourply.formats.boards.grids import ImpossiblePositionError, board_from_rows, rows_of


def reachable(width, height, connect):
    """Every position, by playing every move."""
    seen = layer = {Board(width=width, height=height, connect=connect)}
    while layer := {board.play(column) for board in layer for column in board.legal_moves}:
        seen = seen | layer
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("rules", [(3, 3, 3), (4, 2, 3), (2, 5, 3), (3, 3, 4)])
def test_exactly_the_positions_that_games_reach_are_taken(rules):
    width, height, connect = rules
    stacks = [s for n in range(height + 1) for s in itertools.product("XO", repeat=n)]
    taken = set()
    for columns in itertools.product(stacks, repeat=width):
        rows = [[c[r] if r < len(c) else None for c in columns] for r in reversed(range(height))]
        try:
            board = board_from_rows(rows, connect=connect)
        except ImpossiblePositionError:
            continue
        assert rows_of(board) == rows
        taken.add(board)
    assert taken == reachable(*rules)


@given(games())
def test_every_board_of_a_game_is_found_again(game):
    for board in game[::-3]:
        columns = range(1, board.width + 1)
        rows = [[board[c, row] for c in columns] for row in range(board.height, 0, -1)]
        assert rows_of(board) == rows
        found = board_from_rows(rows, connect=board.connect)
        assert (found, found.winner) == (board, board.winner)


def test_a_full_board_of_the_largest_size():
    *_, board = random_game(random.Random(1), 20, 20, 12, caution=1)
    assert board.ply == 400
    assert board_from_rows(rows_of(board), connect=12) == board


def test_a_run_that_the_other_columns_cannot_offset():
    columns = ["X" * 10 + "O" * 10, *["OX" * 10] * 8, *["XO" * 10] * 8]
    with pytest.raises(FourplyError, match="No order of moves reaches"):
        board_from_rows([*zip(*columns, strict=True)][::-1], connect=20)
    columns[-1] = "OX" * 10
    assert board_from_rows([*zip(*columns, strict=True)][::-1], connect=20).ply == 340


@given(games())
def test_no_game_is_taken_to_be_unbalanced(game):
    columns = zip(*rows_of(game[-1])[::-1], strict=True)
    assert move_order._can_balance(tuple("".join(filter(None, cells)) for cells in columns))


def test_a_search_that_gives_up_says_so(monkeypatch):
    def never(*_):
        raise move_order.TooHardError

    monkeypatch.setattr(move_order, "_take_all", never)
    with pytest.raises(FourplyError, match="too many to try them all"):
        board_from_rows(rows_of(Board("4453")))


@pytest.mark.parametrize("rows", [[], [[]], [[None], [None, None]], [["Z"]], [[None] * 21]])
def test_rows_that_are_no_board(rows):
    with pytest.raises(FourplyError):
        board_from_rows(rows)
