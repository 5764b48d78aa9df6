from concurrent.futures import CancelledError

import pytest

from fourply import Board, FourplyError
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player
from fourply.support.executor import cancelled_by


def move(spec, board, seed=1):
    return make_bot(parse_player(spec), seed).choose(board).move


@pytest.mark.parametrize(
    ("board", "best"),
    [
        (Board("171717"), 1),
        (Board("12121"), 1),
        (Board("223345", width=5, height=4), 1),
        (Board([11, 1, 11], width=11, height=3, connect=3), 11),
    ],
)
def test_it_takes_a_win_and_blocks_a_loss(board, best):
    assert move("mcts@nodes=600", board) == best


def test_the_seed_decides_its_moves():
    first, second = ([move("mcts@nodes=9", Board(), seed) for seed in range(9)] for _ in range(2))
    assert first == second
    assert len(set(first)) > 1


@pytest.mark.parametrize("spec", ["mcts@nodes=1", "mcts@seconds=1e-9"])
def test_the_smallest_limit_still_gives_a_legal_move(spec):
    assert move(spec, Board("11", width=2, height=2)) == 2


def test_it_has_no_depth():
    with pytest.raises(FourplyError, match="@nodes="):
        parse_player("mcts@depth=3")


def test_it_can_be_cancelled():
    with cancelled_by(lambda: True), pytest.raises(CancelledError):
        move("mcts@seconds=600", Board())
