import naive
import pytest

from fourply import Board, Solver
from fourply.arena.openings import balanced_openings, match_openings
from fourply.game.geometry import geometry_of
from fourply.support.errors import InputError


def mirror(board):
    return Board(8 - column for column in board.moves)


@pytest.fixture(scope="module")
def openings():
    return balanced_openings(2000, seed=1)


def test_they_are_drawn_positions_of_4_to_8_plies(openings):
    assert {board.ply for board in openings} == {4, 5, 6, 7, 8}
    assert set(map(Solver().solve, openings)) == {0}


def test_no_two_are_alike_even_in_a_mirror(openings):
    assert len({frozenset((board, mirror(board))) for board in openings}) == 2000


def test_they_lean_to_neither_side(openings):
    left = sum(sum(board.moves) < 4 * board.ply for board in openings)
    right = sum(sum(board.moves) > 4 * board.ply for board in openings)
    assert abs(left - right) < 150


def test_a_longer_list_extends_a_shorter_one_of_the_same_seed(openings):
    assert [b.moves for b in balanced_openings(20, seed=1)] == [b.moves for b in openings[:20]]
    assert balanced_openings(20, seed=2) != openings[:20]


def test_asking_for_too_many_says_how_many_exist():
    with pytest.raises(InputError, match=r"only 11,\d\d\d balanced ones exist"):
        balanced_openings(10**30, seed=1)


SLOWLY_COMPILED = [
    pytest.param(rules, marks=pytest.mark.slow) for rules in [(3, 3, 3), (4, 4, 3), (9, 7, 5)]
]


@pytest.mark.parametrize("rules", [(5, 4, 4), (8, 6, 4), (12, 10, 4), *SLOWLY_COMPILED])
def test_other_boards_have_varied_openings_that_nobody_wins_at_once(rules):
    geometry = geometry_of(*rules)
    found = match_openings(8, 1, geometry)
    assert len({min(board.key, board.mirrored().key) for board in found}) == 8
    assert found[:3] == match_openings(3, 1, geometry)
    for board in found:
        assert board.geometry is geometry
        assert naive.value(board, lambda end, me, _: end.winner == me, 1, board.to_move) == 0
        assert naive.value(board, lambda end, *_: -bool(end.winner), 2, board.to_move) == 0


def test_a_tiny_boards_openings_are_draws():
    def result(end, me, _):
        return 0 if end.winner is None else 1 if end.winner == me else -1

    for board in match_openings(None, 1, geometry_of(3, 3, 3)):
        assert naive.value(board, result, 9, board.to_move) == 0
